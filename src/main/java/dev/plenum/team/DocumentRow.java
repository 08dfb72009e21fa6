package dev.plenum.team;

import dev.plenum.conversation.EnsName;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "documents")
class DocumentRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @Nullable
    Long id;

    String agent;
    String path;
    String title;
    String text;

    DocumentRow() {}

    DocumentRow(EnsName agent, Document document) {
        this.agent = agent.value();
        this.path = document.path();
        this.title = document.title();
        this.text = document.text();
    }

    @ApplicationScoped
    static class Repository implements PanacheRepository<DocumentRow> {

        List<Document> of(EnsName agent) {
            return list("agent = ?1 order by id", agent.value()).stream()
                    .map(row -> new Document(row.title, row.path, row.text))
                    .toList();
        }

        /** Returns whether that changed anything. */
        boolean replace(EnsName agent, List<Document> documents) {
            if (of(agent).equals(documents)) {
                return false;
            }
            delete("agent", agent.value());
            documents.forEach(document -> persist(new DocumentRow(agent, document)));
            return true;
        }
    }
}
