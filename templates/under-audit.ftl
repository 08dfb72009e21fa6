<#ftl attributes={"layout": "keep"} strip_whitespace=true>
<#if Deliberation.IsRetry>
This is your second try.

</#if>
Question:
${Deliberation.Question}

Conclusion:
${Deliberation.Conclusion}
<#if Deliberation.Objection?has_content>

Objection:
${Deliberation.Objection}
</#if>
