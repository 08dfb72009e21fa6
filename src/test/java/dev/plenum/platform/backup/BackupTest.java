package dev.plenum.platform.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.Json;
import dev.plenum.core.Refusal;
import dev.plenum.platform.database.Database;
import dev.plenum.platform.database.EmbeddedPostgres;
import dev.plenum.team.Abilities;
import dev.plenum.team.Answering;
import dev.plenum.testing.Alongside;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@Alongside
class BackupTest {
    private static final String DATA = """
            insert into installation (key_fingerprint) values ('\\x00ff');
            update team_revision set revision = 7;
            insert into audit_log (actor, action, subject, detail, created_at)
            values ('', E'tab\\t line\\n\\\\.\\n \\\\N', 'héllo 🌧', '"''', '2026-01-02 03:04:05.678901+05:45');
            insert into conversation (id, channel, phase, state, counter, revision, created_at)
            values (gen_random_uuid(), 'demo', 'OPEN', '{}', 0, 0, now());
            insert into message (conversation_id, number, author_kind, audience, text, created_at)
            select id, 1, 'PERSON', 'THREAD', 'Storms tore tiles', now() from conversation""";

    /** The same, for a schema that still has the flag of a delivery. */
    private static final String OLD_DATA = "alter table conversation alter delivering set default false; " + DATA;

    private static final String FILES = """
            insert into file_content values ('d', '\\x000a5cff', null, 'Tiles');
            insert into file_passage values ('d', 1, '', 0, 'Tiles');
            insert into attachment (id, conversation_id, seq, awaited, digest, description, created_at)
                select gen_random_uuid(), id, 1, false, 'd', '{}', now() from conversation""";

    private static Path temp;
    private static EmbeddedPostgres postgres;
    private static Database source;
    private static Path backup;

    @BeforeAll
    static void backUpADatabase() throws Exception {
        temp = Files.createTempDirectory("backup");
        postgres = EmbeddedPostgres.start(temp);
        execute(
                postgres.database(),
                "create user ordinary password 'secret'; alter user ordinary set synchronous_commit = off");
        source = migratedTo("latest");
        execute(source, DATA + ";" + FILES);
        backup = backUp(source);
    }

    @AfterAll
    static void stop() throws IOException {
        postgres.close();
        PathUtils.deleteDirectory(temp);
    }

    @Test
    void an_ordinary_user_restores_every_value_and_numbering_goes_on() throws Exception {
        Database target = empty();

        assertThat(restore(backup, target)).isEmpty();

        assertThat(contents(target)).isEqualTo(contents(source));
        assertThat(contents(target).get("message")).singleElement().asString().contains("'storm'");
        assertThat(values(target, "select nextval('audit_log_id_seq')")).containsExactly("2");
    }

    @Test
    void the_file_is_private_and_replaces_nothing() throws Exception {
        byte[] before = Files.readAllBytes(backup);

        assertThatThrownBy(() -> Snapshot.write(source, backup, "1.0")).hasMessageContaining("already exists");

        assertThat(backup).hasBinaryContent(before);
        assertThat(Files.getPosixFilePermissions(backup)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void a_servers_time_limits_do_not_apply() throws Exception {
        Database strict = empty();
        String name = values(strict, "select current_database()").get(0);
        for (String limit : values(
                strict,
                "select name from pg_settings where name ~ '^(statement|lock|transaction|idle_in_transaction_session)_timeout$'")) {
            execute(strict, "alter database " + name + " set " + limit + " = 60000");

            assertThat(values(strict, "show " + limit)).as(limit).containsExactly("0");
        }
    }

    @Test
    void a_backup_that_fails_leaves_no_file() throws Exception {
        Path folder = Files.createDirectory(temp.resolve("failed"));

        assertThatThrownBy(() -> Snapshot.write(empty(), folder.resolve("b.zip"), "1.0"))
                .hasMessageContaining("nothing to back up");
        assertThatThrownBy(() -> Snapshot.write(source, folder.resolve("gone/b.zip"), "1.0"))
                .hasMessageContaining("no such file or folder");

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void a_backup_taken_during_writes_shows_one_moment() throws Exception {
        Database busy = empty();
        restore(backup, busy);
        AtomicBoolean done = new AtomicBoolean();
        FutureTask<Void> writes = new FutureTask<>(() -> writeToTheFirstAndLastTable(busy, done), null);
        new Thread(writes).start();
        Path file;
        try {
            await().until(() -> !values(busy, "select 1 from users").isEmpty());
            file = backUp(busy);
        } finally {
            done.set(true);
        }
        writes.get();
        Database target = empty();

        restore(file, target);

        List<String> users = values(target, "select name from users order by 1");
        assertThat(users)
                .isNotEmpty()
                .hasSizeLessThan(values(busy, "select 1 from users").size());
        assertThat(values(target, "select subject from audit_log where action = 'add' order by 1"))
                .isEqualTo(users);
        assertThat(values(target, "select (nextval('audit_log_id_seq') > (select max(id) from audit_log))::text"))
                .containsExactly("true");
    }

    @Test
    void an_older_backup_is_restored_at_its_own_version_and_migrates_onward() throws Exception {
        Database old = migratedTo("3");
        execute(old, OLD_DATA);
        Path file = backUp(old);
        Database target = empty();

        restore(file, target);

        assertThat(contents(target)).isEqualTo(contents(old));
        migrate(target, "latest");
        assertThat(values(target, "select words from message"))
                .singleElement()
                .asString()
                .contains("'storm'");
        assertRefused(file, migratedTo("latest"), "tables of a later version");
    }

    @Test
    void an_upgrade_keeps_direct_answering_and_makes_the_rest_auto() throws Exception {
        Database released = migratedTo("65");
        execute(released, """
                insert into agents (name, role, owner, attributes, addresses, abilities) values
                ('a.eth', 'EXPERT', '', '{}', '{}', '{"answering": {"direct": true, "models": {}}}'),
                ('b.eth', 'EXPERT', '', '{}', '{}', '{"answering": {"direct": false, "models": {"judge": "big"}}}'),
                ('c.eth', 'EXPERT', '', '{}', '{}', '{}')""");

        migrate(released, "latest");

        assertThat(values(released, "select abilities from agents order by name"))
                .map(json -> Json.read(json, Abilities.class).answering())
                .containsExactly(
                        new Answering(Answering.Mode.DIRECT, Map.of()),
                        new Answering(Answering.Mode.AUTO, Map.of(Answering.Stage.JUDGE, "big")),
                        Answering.DEFAULT);
    }

    @Test
    void an_upgrade_keeps_a_removed_agents_turns_from_the_agent_that_already_has_its_name() throws Exception {
        Database released = migratedTo("65");
        execute(released, """
                insert into conversation (id, channel, phase, state, counter, revision, delivering, created_at)
                values (gen_random_uuid(), 'desk', 'CLOSED', '{}', 0, 0, false, '2026-03-01');
                insert into turn (conversation_id, number, agent, why, cause_seq, follows, attempts, reply_seq, due_at)
                select id, number, agent, 'NAMED', 0, 0, 1, 0, day::timestamptz from conversation, (values
                    (1, 'a.eth', '2026-03-01'), (2, 'b.eth', '2026-03-01'), (3, 'a.eth', '2026-03-09')) as t (number, agent, day);
                insert into audit_log (actor, action, subject, detail, created_at)
                values ('admin', 'agent_removed', 'a.eth', '', '2026-03-05')""");

        migrate(released, "latest");

        assertThat(values(released, "select agent || ' ' || last_turn from predecessor"))
                .containsExactly("a.eth 1");
    }

    @Test
    void a_table_that_is_not_plenums_is_saved_and_named_when_it_is_left_out() throws Exception {
        Database shared = migratedTo("3");
        execute(shared, OLD_DATA + "; create table \"Odd \"\"one\" as select 1 as \"select\"");

        assertThat(restore(backUp(shared), empty())).containsExactly("Odd \"one");
    }

    @Test
    void a_database_that_has_data_is_refused_and_untouched() throws Exception {
        Map<String, List<String>> before = contents(source);
        Database foreign = empty();
        execute(foreign, "create table invoices (id int)");

        assertRefused(backup, source, "already has data");
        try (Connection service = source.connect()) {
            assertRefused(backup, source, "a running Plenum");
            assertThat(service.isValid(5)).isTrue();
        }
        assertRefused(backup, foreign, "did not make, invoices");

        assertThat(contents(source)).isEqualTo(before);
        assertThat(contents(foreign)).containsOnlyKeys("invoices");
    }

    @Test
    void a_bad_file_is_refused_before_the_database_is_touched() throws Exception {
        Database target = empty();
        byte[] whole = Files.readAllBytes(backup);
        byte[] flipped = whole.clone();
        String first = "tables/audit_log.tsv";
        flipped[new String(whole, ISO_8859_1).indexOf(first) + first.length() + 40] ^= 1;

        assertRefused(temp.resolve("gone.zip"), target, "no such file");
        assertRefused(temp, target, "not a file");
        assertRefused(fileOf(new byte[0]), target, "not a Plenum backup");
        assertRefused(fileOf("-- PostgreSQL database dump".getBytes(UTF_8)), target, "not a Plenum backup");
        assertRefused(fileOf(Arrays.copyOf(whole, whole.length / 2)), target, "cut short");
        assertRefused(fileOf(flipped), target, "damaged");
        for (String manifest : List.of("", "{", "[]", "{\"format\": 1, \"migrations\": [\"1\"]}")) {
            assertRefused(edited(Manifest.ENTRY, text -> manifest), target, "is damaged: its manifest");
        }
        assertRefused(edited(Manifest.ENTRY, text -> "{\"format\": 2}"), target, "from a newer Plenum");
        assertRefused(
                edited(Manifest.ENTRY, text -> text.replace("\"0.1\",", "\"0.1\", \"9999\",")),
                target,
                "from a newer Plenum: version 1.0 made it");

        assertThat(contents(target)).isEmpty();
    }

    @Test
    void a_load_that_fails_half_way_leaves_no_rows_and_the_next_try_works() throws Exception {
        Database target = empty();

        assertRefused(edited("tables/message.tsv", text -> ""), target, "message has 0 rows in place of 1");
        assertRefused(edited("tables/message.tsv", text -> "nonsense\n"), target, "No data was loaded");
        assertThat(values(target, "select 1 from conversation")).isEmpty();

        restore(backup, target);
        assertThat(contents(target)).isEqualTo(contents(source));
    }

    private static void writeToTheFirstAndLastTable(Database database, AtomicBoolean done) {
        try (Connection connection = database.connect()) {
            Catalogue sql = new Catalogue(connection);
            for (int i = 0; i < 1_000_000 && !done.get(); i++) {
                sql.execute("""
                        with added as (insert into users values (gen_random_uuid(), false, now()) returning name)
                        insert into audit_log (actor, action, subject, detail, created_at)
                        select '', 'add', name, '', now() from added""");
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void assertRefused(Path file, Database target, String cause) {
        assertThatThrownBy(() -> restore(file, target))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    private static Path backUp(Database database) {
        Path file = temp.resolve(UUID.randomUUID() + ".zip");
        Snapshot.write(database, file, "1.0");
        return file;
    }

    private static List<String> restore(Path file, Database target) throws IOException {
        try (BackupFile opened = BackupFile.open(file)) {
            return Restoration.run(opened, target);
        }
    }

    private static Path fileOf(byte[] bytes) throws IOException {
        return Files.write(temp.resolve(UUID.randomUUID() + ".zip"), bytes);
    }

    private static Path edited(String entry, UnaryOperator<String> edit) throws IOException {
        Path copy = fileOf(Files.readAllBytes(backup));
        try (FileSystem zip = FileSystems.newFileSystem(copy)) {
            Files.writeString(zip.getPath(entry), edit.apply(Files.readString(zip.getPath(entry))));
        }
        return copy;
    }

    private static Database empty() throws SQLException {
        String name = "d" + UUID.randomUUID().toString().replace("-", "");
        execute(postgres.database(), "create database " + name + " owner ordinary");
        return new Database(postgres.database().jdbcUrl().replaceFirst("postgres$", name), "ordinary", "secret");
    }

    private static Database migratedTo(String version) throws SQLException {
        Database database = empty();
        migrate(database, version);
        return database;
    }

    private static void migrate(Database database, String version) {
        Flyway.configure()
                .dataSource(database.jdbcUrl(), database.user(), database.password())
                .target(version)
                .load()
                .migrate();
    }

    private static Map<String, List<String>> contents(Database database) throws SQLException {
        Map<String, List<String>> contents = new TreeMap<>();
        try (Connection connection = database.connect()) {
            Catalogue catalogue = new Catalogue(connection);
            for (String table : catalogue.values("select tablename from pg_tables where schemaname = 'public'")) {
                contents.put(table, catalogue.values("select t::text from " + table + " t order by 1"));
            }
        }
        contents.remove(Catalogue.HISTORY);
        return contents;
    }

    private static List<String> values(Database database, String sql) throws SQLException {
        try (Connection connection = database.connect()) {
            return new Catalogue(connection).values(sql);
        }
    }

    private static void execute(Database database, String sql) throws SQLException {
        try (Connection connection = database.connect()) {
            new Catalogue(connection).execute(sql);
        }
    }
}
