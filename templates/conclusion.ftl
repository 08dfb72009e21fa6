<#ftl attributes={"layout": "keep"} strip_whitespace=true>
A deliberation is over, and you write its conclusion from the transcript. Take a position, add no facts of your own, and keep real dissent visible. Today is ${Now?string("yyyy-MM-dd")}.

Reply with one JSON object and nothing else. The principal's constraints on format apply to the recommendation within it.
{"recommendation": "what the principal should do", "key_condition": "the one thing that must be true for this to be right", "unresolved_points": [{"point": "a disagreement that remains", "agents_involved": ["short names"]}], "review_by": "YYYY-MM-DD, when to check that condition"}
<#if Deliberation.IsRetry>

Your last reply was not such an object. Write only the JSON.
</#if>
