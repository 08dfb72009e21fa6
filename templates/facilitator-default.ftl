<#ftl attributes={"layout": "keep"}>
It is ${Now}. Messages in the thread so far: ${ConversationMessageCount}.

The request to settle, from ${CurrentRequest.Author.Name}:
"""
${CurrentRequest.Content?truncate(1500, " [continues above]")}
"""

<#if WaitingFor?has_content>Still working: ${WaitingFor?map(m -> m.Name)?join(", ")}. Do not write their full names, which would call them again, and do not end yet. Unless you have a new question for someone else, reply with only :pass:<#else>No agent is working now. Choose one:
- Something is missing, or answers disagree: ask the right teammate by full name, with all the facts they need. Do not repeat a question that was answered.
- You are waiting for a person, or the request needs nothing from the team: reply with only :pass:
- The request is answered, or the team can get no further: write one short sentence, then :end:</#if>
