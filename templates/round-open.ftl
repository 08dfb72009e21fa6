<#ftl attributes={"layout": "keep"} strip_whitespace=true>
This is round ${Deliberation.Round} of ${Deliberation.Rounds}. Read the transcript, and go for the friction: the point on which you differ most. Do not repeat yourself or agree to be polite. When you attack a point, start your reply with [TARGET: AgentName], naming one of: <#list Deliberation.Others as name>${name}<#sep>, </#list>.
