package dev.plenum.runtime;

/** One way for an agent to answer. It is called with no transaction open, and may block up to the call's time-out. */
public interface AgentRuntime {

    /** Makes one attempt. What goes wrong is returned, not thrown; the engine decides on retries. */
    Answer answer(Call call);
}
