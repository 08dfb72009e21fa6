<#ftl attributes={"layout": "keep"}>
The messages above are what you remember of earlier threads. The present thread starts here.
