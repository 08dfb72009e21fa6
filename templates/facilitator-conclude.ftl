<#ftl attributes={"layout": "keep"}>
The discussion is over (messages: ${ConversationMessageCount}, time: ${Now}). Write the conclusion for ${CurrentRequest.Author.Name}, who asked:
"""
${CurrentRequest.Content?truncate(1500, " [continues above]")}
"""

- Start with the answer or decision. It must make sense to someone who reads nothing else.
- Give the reasons that matter. Keep figures, dates, sources and links exactly as the team gave them, and say who gave them, by short name.
- Keep every warning and condition. Say so if teammates disagreed, did not answer or left something open.
- Finish with the next steps, if there are any.

Add no facts of your own to what the team found. Be brief, and use the requester's language. Ask no questions, and write no full agent names and no markers: this reply is posted as the last message.
