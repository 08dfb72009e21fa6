<#ftl attributes={"layout": "keep"} strip_whitespace=true>
The principal's exact question follows. Stay on it, use its language, and keep to any constraints on format that it sets.
"""
${Deliberation.Question}
"""
