<#ftl attributes={"layout": "keep"} strip_whitespace=true>
You can call these tools:
<#list Tools as tool>
- ${tool.Name}: ${tool.Description} Its parameters: ${tool.Parameters}
</#list>

To call one, write a line like the next, with its arguments as JSON, and stop. You are then given an observation.
Action: name({"parameter": "value"})
When you have the answer, write it after "Final Answer:".
