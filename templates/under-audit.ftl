<#ftl attributes={"layout": "keep"} strip_whitespace=true>
Question:
${Deliberation.Question}

Conclusion:
${Deliberation.Conclusion}
<#if Deliberation.Objection?has_content>

Objection:
${Deliberation.Objection}
</#if>
