package dev.plenum.prompt;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tries a template on sample conversations. */
public final class Previews {
    private final Renderer renderer;

    public Previews(Renderer renderer) {
        this.renderer = renderer;
    }

    /** Throws {@link TemplateProblem} unless the template is fit to be saved. */
    public void check(TemplateKey key, String content) {
        new Samples(key, null).all().forEach(fields -> renderer.render(content, fields));
    }

    /**
     * @param agent takes the place of the sample's agent
     * @param fields parsed JSON that replaces the sample's values
     */
    public String preview(TemplateKey key, String content, @Nullable Profile agent, Map<String, Object> fields) {
        return renderer.render(content, GivenFields.over(new Samples(key, agent).typical(), fields));
    }
}
