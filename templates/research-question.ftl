<#ftl attributes={"layout": "keep"} strip_whitespace=true>
Question: ${Research.Question}
<#if Research.Feedback?has_content>

A reviewer turned your last answer down: ${Research.Feedback}
</#if>
