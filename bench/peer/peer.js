// Bolt for JavaScript with a LangGraph supervisor on its PostgreSQL checkpointer.
// Where there is a choice it takes the faster way: it acknowledges before it stores, and does not wait for its posts.
import http from "node:http";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { App } from "@slack/bolt";
import pg from "pg";

const { DATABASE_URL, AGENT_URL, PORT, SLACK_API_URL, SLACK_BOT_TOKEN, SLACK_SIGNING_SECRET } = process.env;
const LEAD = "lead.bench.eth";
const EXPERT = "claims.bench.eth";

const app = new App({
  token: SLACK_BOT_TOKEN,
  signingSecret: SLACK_SIGNING_SECRET,
  clientOptions: { slackApiUrl: SLACK_API_URL },
  logLevel: "error",
});
const agent = new http.Agent({ keepAlive: true });

function ask(body) {
  return new Promise((resolve, reject) => {
    const options = { method: "POST", agent, headers: { "Content-Type": "application/json" } };
    http.request(AGENT_URL, options, async (response) => {
      let text = "";
      for await (const chunk of response) text += chunk;
      resolve(JSON.parse(text).choices[0].message.content);
    }).on("error", reject).end(JSON.stringify(body));
  });
}

const turn = (name, instruction) => async ({ messages }, { configurable: { thread_id, post } }) => {
  const seen = messages.filter(({ text }) => name === LEAD || text.includes(name));
  const text = await ask({
    messages: [
      { role: "system", content: `You are ${name}.` },
      ...seen.map(({ author, text }) =>
        author === name ? { role: "assistant", content: text } : { role: "user", content: `${author}: ${text}` }),
      { role: "user", content: instruction },
    ],
    metadata: { conversationId: thread_id, ensDomain: name },
  });
  post(name, text);
  return { messages: [{ author: name, text }] };
};

function route({ messages }) {
  const { text } = messages.at(-1);
  if (text.includes(":end:")) return "conclude";
  return text.includes(EXPERT) ? "expert" : END;
}

const checkpointer = new PostgresSaver(new pg.Pool({ connectionString: DATABASE_URL, max: 20 }));
await checkpointer.setup();
const State = Annotation.Root({ messages: Annotation({ reducer: (old, more) => old.concat(more), default: () => [] }) });
const graph = new StateGraph(State)
  .addNode("supervisor", turn(LEAD, "Call an expert, or end."))
  .addNode("expert", turn(EXPERT, "Answer."))
  .addNode("conclude", turn(LEAD, "Conclude."))
  .addEdge(START, "supervisor")
  .addConditionalEdges("supervisor", route)
  .addEdge("expert", "supervisor")
  .addEdge("conclude", END)
  .compile({ checkpointer });

app.message(async ({ message, client }) => {
  const thread_ts = message.thread_ts ?? message.ts;
  let posted = Promise.resolve();
  const post = (username, text) => {
    posted = posted.then(() => client.chat.postMessage({ channel: message.channel, thread_ts, username, text }));
  };
  await graph.invoke(
    { messages: [{ author: message.user, text: message.text }] },
    { durability: "sync", configurable: { thread_id: `${message.channel}/${thread_ts}`, post } });
  await posted;
});
await app.start({ host: "127.0.0.1", port: Number(PORT) });
console.log("ready");
