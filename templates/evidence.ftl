<#ftl attributes={"layout": "keep"} strip_whitespace=true>
Question: ${Research.Question}
<#if Research.Draft?has_content>

Draft answer: ${Research.Draft}
</#if>

Passages:
<#list Research.Passages as passage>
${passage}
<#else>
None were found.
</#list>
