package dev.plenum.prompt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DefaultTemplatesTest {
    private final Previews previews = new Previews(Renderer.withDefaultLimits());

    @ParameterizedTest
    @EnumSource
    void each_default_passes_the_check_and_reads_as_expected(TemplateKey key) {
        previews.check(key, DefaultTemplates.of(key));

        assertThat(render(key, Map.of()))
                .isEqualTo(contentOf(getClass().getResource("/prompts/" + key + ".txt"), UTF_8));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = "(FACILITATOR|EXPERT|CLONE)_.*")
    void turn_prompts_change_as_a_conversation_goes_on_and_system_prompts_do_not(TemplateKey key) {
        String later = render(key, Map.of("ConversationMessageCount", 9, "Now", "2026-03-02T09:31:00Z"));

        assertThat(later.equals(render(key, Map.of()))).isEqualTo(key.toString().endsWith("-system"));
    }

    @Test
    void the_facilitator_is_told_who_is_working_without_the_name_that_would_wake_them() {
        Map<String, Object> claims = Map.of("Name", "claims", "EnsDomain", "claims.acme.eth");

        assertThat(render(TemplateKey.FACILITATOR_DEFAULT, Map.of("WaitingFor", List.of(claims))))
                .contains("Still working: claims.", ":pass:")
                .doesNotContain("claims.acme.eth", ":end:");
    }

    @Test
    void a_long_request_is_quoted_only_in_part() {
        Map<String, Object> request = Map.of("Content", "word ".repeat(200_000));

        assertThat(render(TemplateKey.FACILITATOR_DEFAULT, Map.of("CurrentRequest", request)))
                .contains("[continues above]")
                .hasSizeLessThan(3000);
    }

    private String render(TemplateKey key, Map<String, Object> fields) {
        return previews.onSample(key, DefaultTemplates.of(key), null, fields).text();
    }
}
