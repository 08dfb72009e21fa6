<#ftl attributes={"layout": "keep"} strip_whitespace=true>
Give your own view, from your posture, in at most 200 words. Do not summarise the discussion, solve the whole problem or recommend a decision: that comes later, and is not your part.
