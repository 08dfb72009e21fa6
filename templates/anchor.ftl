<#ftl attributes={"layout": "keep"} strip_whitespace=true>
Messages so far: ${ConversationMessageCount}.<#if Deliberation.IsRetry> This is your second try.</#if> The principal's exact question follows. Stay on it, use its language, and keep to any constraints on format that it sets.
"""
${Deliberation.Question}
"""
