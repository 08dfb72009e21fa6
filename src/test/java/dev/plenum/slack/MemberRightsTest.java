package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plenum.app.agents.AgentChanges;
import dev.plenum.app.agents.ChannelAccess;
import dev.plenum.app.templates.TemplateAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Paging;
import dev.plenum.identity.AuditEntry;
import dev.plenum.identity.Caller;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MemberRightsTest extends CommandScene {
    @Inject
    AgentChanges agents;

    @Inject
    ChannelAccess channels;

    @Inject
    TemplateAccess templates;

    @Test
    void a_role_in_the_attributes_is_refused_as_a_matter_of_rights() {
        connect(Transport.SOCKET);
        Caller owner = linked(dana, false);
        apply("agents: [{name: %s, owner: %s}]", claims.name(), owner.name());

        assertThatThrownBy(
                        () -> agents.change(owner, claims.name(), Map.of("attributes", Map.of("Role", "Facilitator"))))
                .hasMessageStartingWith("Only operators can change an agent's role.");
    }

    @Test
    void a_name_pasted_from_a_sentence_is_understood_and_a_stray_word_unpairs_nobody() {
        connect(Transport.SOCKET);
        linked(alice, true);

        assertThat(says(alice, "remove `" + claims.name() + "`.")).startsWith("Removed");
        assertThat(says(dana, "unpair @")).startsWith("Write it like this");
    }

    @Test
    void a_change_that_changes_nothing_is_not_audited() {
        String key = templates.list(ADMIN, claims.name()).get(0).key().toString();
        Runnable changes = () -> {
            templates.save(ADMIN, claims.name(), key, "Be brief.", null);
            agents.change(ADMIN, claims.name(), Map.of("attributes", Map.of("expertise", "Hail")));
            channels.change(ADMIN, new ChannelId(channel.id()), Map.of("description", "Storms"));
            administration.changeSettings(ADMIN, Collections.singletonMap("processing.human_wait", null));
        };
        changes.run();
        List<AuditEntry> first = audited();

        changes.run();

        assertThat(first.subList(0, 3))
                .extracting(AuditEntry::subject)
                .containsExactly(channel.id(), claims.name(), claims.name());
        assertThat(audited()).isEqualTo(first);
    }

    private List<AuditEntry> audited() {
        return administration.auditLog(ADMIN, Paging.parse(null, null)).items();
    }
}
