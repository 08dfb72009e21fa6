package dev.plenum.team;

import dev.plenum.conversation.EnsName;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;

/** What each agent knows. A change to it raises the team's revision. */
@ApplicationScoped
public class Documents {
    private final DocumentRow.Repository rows;

    Documents(DocumentRow.Repository rows) {
        this.rows = rows;
    }

    @Transactional
    public List<Document> of(EnsName agent) {
        return rows.of(agent);
    }
}
