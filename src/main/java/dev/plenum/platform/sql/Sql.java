package dev.plenum.platform.sql;

import dev.plenum.platform.database.DiskSpace;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The one way to send SQL, in the caller's transaction if there is one. A round trip costs more than most
 * statements, so writes wait in order and go with the next statement that needs an answer, or with the commit. A read
 * therefore sees all that its transaction has written.
 */
@Singleton
public class Sql {
    private static final Logger LOG = Logger.getLogger(Sql.class);
    private static final int MOST_AT_ONCE = 20;

    private final DataSource database;
    private final DiskSpace disk;
    private final TransactionSynchronizationRegistry transaction;

    Sql(DataSource database, TransactionSynchronizationRegistry transaction, DiskSpace disk) {
        this.disk = disk;
        this.database = database;
        this.transaction = transaction;
    }

    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** This, like all that waits for later, needs a transaction. */
    public void queue(String sql, @Nullable Object... values) {
        queue(Statement.of(sql, values));
    }

    public void queue(Statement statement) {
        Batch batch = ofTransaction();
        batch.queued.add(statement);
        if (batch.queued.size() >= MOST_AT_ONCE) {
            send(batch.take());
        }
    }

    /** Queues a statement, and tells whether it gave a row once it has been sent. An exception ends the transaction. */
    public void queueAndCheck(String sql, Consumer<Boolean> found, @Nullable Object... values) {
        queue(Statement.of(sql, values).reading(row -> true, rows -> found.accept(!rows.isEmpty())));
    }

    /** Reads before all that the transaction writes, and travels with the first of that. */
    public <T> void listAtStart(Statement query, Row<T> reader, Consumer<List<T>> rows) {
        ofTransaction().atStart.add(query.reading(reader, rows));
    }

    /** Reads after all that the transaction writes, and travels with the last of that. */
    public <T> void listAtEnd(Statement query, Row<T> reader, Consumer<List<T>> rows) {
        ofTransaction().atEnd.add(query.reading(reader, rows));
    }

    /** Does the work in a new transaction. What it has queued fails as itself, and not as a failed commit. */
    public <T> T inTransaction(Supplier<T> work) {
        return QuarkusTransaction.requiringNew().call(() -> {
            T result = work.get();
            ofTransaction().beforeCompletion();
            return result;
        });
    }

    public void runInTransaction(Runnable work) {
        inTransaction(() -> {
            work.run();
            return work;
        });
    }

    /** For the rest of the transaction. A busy channel or agent needs another plan than a quiet one, and compiling a plan costs more than it saves. */
    public void planForEachValue() {
        queue("select set_config('plan_cache_mode', 'force_custom_plan', true) as plans,"
                + " set_config('jit', 'off', true) as jit");
    }

    /** Queues a row that will not change. */
    public void insert(String table, Object row) {
        queue(Statement.insert(table, Columns.values(row)));
    }

    /**
     * For a row that this transaction has made, or holds the lock of, and goes on changing in memory. It is written at
     * the head of each batch by which it has changed: once for many changes, and before the rows that refer to it.
     */
    public <T> T track(String table, T row, boolean isNew, String... key) {
        ofTransaction().tracked.add(new TrackedRow(table, row, isNew, List.of(key)));
        return row;
    }

    /** Runs it once the transaction has committed, and never if it rolls back. */
    public void afterCommit(Runnable action) {
        ofTransaction().afterCommit.add(action);
    }

    public void afterRollback(Runnable action) {
        ofTransaction().afterRollback.add(action);
    }

    /** Gives the number of rows changed. */
    public int change(String sql, @Nullable Object... values) {
        AtomicInteger count = new AtomicInteger();
        sendNow(List.of(new Statement(sql, Arrays.asList(values), result -> count.set(result.getUpdateCount()))));
        return count.get();
    }

    public <T> List<T> list(String sql, Row<T> reader, @Nullable Object... values) {
        return listAfter(List.of(), Statement.of(sql, values), reader);
    }

    /** In one round trip. If there is no transaction, the statements together are one. */
    public <T> List<T> listAfter(List<Statement> first, Statement query, Row<T> reader) {
        List<T> found = new ArrayList<>();
        List<Statement> all = new ArrayList<>(first);
        all.add(query.reading(reader, found::addAll));
        sendNow(all);
        return found;
    }

    /** @param type is filled as {@link Columns} describes */
    public <T> List<T> list(String sql, Class<T> type, @Nullable Object... values) {
        return list(sql, row -> Columns.read(row, type), values);
    }

    public <T> Optional<T> first(String sql, Class<T> type, @Nullable Object... values) {
        return list(sql, type, values).stream().findFirst();
    }

    public boolean finds(String sql, @Nullable Object... values) {
        return !list(sql, row -> true, values).isEmpty();
    }

    private Batch ofTransaction() {
        if (transaction.getResource(Sql.class) instanceof Batch batch) {
            return batch;
        }
        Batch batch = new Batch();
        transaction.putResource(Sql.class, batch);
        transaction.registerInterposedSynchronization(batch);
        return batch;
    }

    private void sendNow(List<Statement> statements) {
        boolean active = transaction.getTransactionStatus() == Status.STATUS_ACTIVE;
        List<Statement> due =
                active && transaction.getResource(Sql.class) instanceof Batch batch ? batch.take() : new ArrayList<>();
        due.addAll(statements);
        send(due);
    }

    private void send(List<Statement> statements) {
        String text = statements.stream().map(Statement::sql).collect(Collectors.joining(";"));
        try (Connection connection = database.getConnection();
                PreparedStatement prepared = connection.prepareStatement(text)) {
            int place = 0;
            for (Statement statement : statements) {
                for (Object value : statement.values()) {
                    prepared.setObject(++place, Columns.bind(value));
                }
            }
            prepared.execute();
            for (Statement statement : statements) {
                statement.result().read(prepared);
                prepared.getMoreResults();
            }
        } catch (SQLException e) {
            disk.note(e);
            throw new Failed(e);
        }
    }

    private final class Batch implements Synchronization {
        private final List<Statement> atStart = new ArrayList<>();
        private final List<TrackedRow> tracked = new ArrayList<>();
        private final List<Statement> queued = new ArrayList<>();
        private final List<Statement> atEnd = new ArrayList<>();
        private final List<Runnable> afterCommit = new ArrayList<>();
        private final List<Runnable> afterRollback = new ArrayList<>();

        List<Statement> take() {
            List<Statement> due = new ArrayList<>(atStart);
            atStart.clear();
            tracked.forEach(row -> row.write().ifPresent(due::add));
            due.addAll(queued);
            queued.clear();
            return due;
        }

        @Override
        public void beforeCompletion() {
            List<Statement> due = take();
            due.addAll(atEnd);
            atEnd.clear();
            if (!due.isEmpty()) {
                send(due);
            }
        }

        @Override
        public void afterCompletion(int status) {
            for (Runnable action : status == Status.STATUS_COMMITTED ? afterCommit : afterRollback) {
                try {
                    action.run();
                } catch (RuntimeException e) {
                    LOG.error("Something that follows a transaction failed. The rest still runs.", e);
                }
            }
        }
    }

    /** The database refused a statement, or was out of reach. */
    public static final class Failed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Failed(SQLException cause) {
            super(cause);
        }
    }
}
