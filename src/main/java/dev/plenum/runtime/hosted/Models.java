package dev.plenum.runtime.hosted;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.plenum.outbound.Deadline;
import dev.plenum.outbound.JsonPoster;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Costs;
import dev.plenum.team.Model;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Every request to a model goes through here. */
public final class Models {
    private final JsonPoster poster;
    // By name, so that an edited model replaces its old client and the key in it.
    private final Map<String, ModelClient> clients = new ConcurrentHashMap<>();

    public Models(JsonPoster poster) {
        this.poster = poster;
    }

    /** What a prompt may take of the model's context. The rest is for the reply. */
    public static int budget(Model model) {
        return model.contextTokens() - Math.min(model.contextTokens() / 10, 4096);
    }

    /** One request, with no tools. */
    public Said ask(Call call, Model model, Prompt prompt, Deadline deadline) {
        return ask(call, model, Chat.request(prompt, List.of(), List.of(), ""), "", deadline);
    }

    Said ask(Call call, Model model, ChatRequest request, String key, Deadline deadline) {
        Said said = client(model).chat(request, key, deadline, usage -> call.charge(Costs.of(model, usage)));
        call.charge(Costs.of(model, said.usage(), () -> Chat.texts(request), said::texts));
        return said;
    }

    ModelClient client(Model model) {
        return clients.compute(
                model.name(),
                (name, known) -> known != null && known.serves(model) ? known : new ModelClient(model, poster));
    }
}
