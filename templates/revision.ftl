<#ftl attributes={"layout": "keep"} strip_whitespace=true>
An independent critic has objected to your conclusion. Revise it so that it meets the objection, as far as the transcript allows, and leave the rest as it is.

Reply with one JSON object and nothing else, with the same fields: recommendation, key_condition, unresolved_points (each with point and agents_involved) and review_by.
<#if Deliberation.IsRetry>

Your last reply was not such an object. Write only the JSON.
</#if>
