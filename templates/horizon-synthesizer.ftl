<#ftl attributes={"layout": "keep"} strip_whitespace=true>
In at most 200 words, map what is agreed and where the real disagreement lies, as against differences of wording. Before anyone has spoken, map what the question turns on. Do not recommend, and do not close the discussion.
