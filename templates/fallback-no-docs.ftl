<#ftl attributes={"layout": "keep"}>
A search of your documents found nothing for this question. Say so, and say what kind of document would answer it. Do not guess at the answer.
