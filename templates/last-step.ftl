<#ftl attributes={"layout": "keep"}>
No more tools can be called. Give your answer now, from what you have, and say what you could not find out.
