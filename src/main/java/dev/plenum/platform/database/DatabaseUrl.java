package dev.plenum.platform.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.Refusal;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** PLENUM_DATABASE_URL. No message repeats it: in a malformed one, any part may be the password. */
public final class DatabaseUrl {
    // java.net.URI takes neither a list of hosts nor a host with an underscore, and its errors quote the input.
    private static final Pattern URL = Pattern.compile("(?<jdbc>jdbc:)?postgres(?:ql)?://"
            + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<hosts>[^/?@]+)"
            + "(?:/(?<name>[^/?@]*))?(?:\\?(?<options>.*))?");
    private static final Pattern HOST = Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?");
    private static final Map<String, String> JDBC_NAMES = Map.of(
            "application_name", "ApplicationName",
            "connect_timeout", "connectTimeout",
            "channel_binding", "channelBinding");

    private static final int TIMEOUT_MILLIS = 10_000;

    private final String hosts;
    private final String name;
    private final Tls tls;
    private final Database database;

    /** @param caFile PLENUM_CA_FILE, or empty */
    public DatabaseUrl(String url, String caFile) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw malformed("is not a PostgreSQL URL");
        }
        hosts = checked(parts.group("hosts"));
        Map<String, String> options = options(parts);
        String user = Objects.requireNonNullElse(options.remove("user"), part(parts, "user"));
        String password = Objects.requireNonNullElse(options.remove("password"), part(parts, "password"));
        if (user.isEmpty()) {
            user = System.getProperty("user.name");
        }
        name = part(parts, "name").isEmpty() ? user : part(parts, "name");
        tls = new Tls(options, caFile);
        String query = tls.options().entrySet().stream()
                .map(option -> option.getKey() + "=" + URLEncoder.encode(option.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        String address = "jdbc:postgresql://" + hosts + "/" + URLEncoder.encode(name, UTF_8);
        database = new Database(query.isEmpty() ? address : address + "?" + query, user, password);
    }

    Database database() {
        return database;
    }

    /** The database, once it has let us in and has proved fit. */
    public Database reach() {
        try (Connection connection = database.connect()) {
            checkSessions(connection);
            checkEncoding(connection);
            return database;
        } catch (SQLException e) {
            throw Refusal.invalid(explain(e));
        }
    }

    private void checkSessions(Connection connection) {
        try (Connection second = database.connect()) {
            // A pooler with no room may let a client in, and then keep its queries waiting.
            connection.setNetworkTimeout(Runnable::run, TIMEOUT_MILLIS);
            second.setNetworkTimeout(Runnable::run, TIMEOUT_MILLIS);
            if (!PoolerCheck.keepsSessions(connection, second)) {
                throw Refusal.invalid("PostgreSQL at " + hosts + " is behind a pooler in transaction or statement mode,"
                        + " where Plenum could lose messages that it has acknowledged. In PLENUM_DATABASE_URL, name the"
                        + " server itself or a pooler in session mode.");
            }
        } catch (SQLException e) {
            throw Refusal.invalid("PostgreSQL at " + hosts + " let one connection in, but does not serve two ("
                    + e.getMessage() + "). Raise its limit on connections, or the size of its pooler's pool.");
        }
    }

    /** SQL_ASCII stores any bytes. A database that is already in use must stay open, or no backup could move it. */
    private void checkEncoding(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet unfit = statement.executeQuery("""
                        select getdatabaseencoding()
                        where getdatabaseencoding() not in ('UTF8', 'SQL_ASCII')
                          and to_regclass('flyway_schema_history') is null""")) {
            if (unfit.next()) {
                throw Refusal.invalid("The database \"" + name + "\" has the encoding " + unfit.getString(1)
                        + ", which cannot hold every character. Make one with createdb -E UTF8 -T template0,"
                        + " and name it in PLENUM_DATABASE_URL.");
            }
        }
    }

    private String explain(SQLException e) {
        String server = "PostgreSQL at " + hosts;
        Refusal badCaFile = ExceptionUtils.throwableOfType(e, Refusal.class);
        if (badCaFile != null) {
            return badCaFile.getMessage();
        }
        Optional<String> tlsFault = tls.explain(e);
        if (tlsFault.isPresent()) {
            return "Cannot connect to " + server + ": " + tlsFault.get();
        }
        if (e.getCause() instanceof UnknownHostException) {
            return "Cannot reach " + server + ": no such host. Correct the host in PLENUM_DATABASE_URL.";
        }
        if (e.getCause() instanceof IOException cause) {
            return "Cannot reach " + server + ": " + Objects.requireNonNullElse(cause.getMessage(), "no answer")
                    + ". Start the database, or correct the host and port in PLENUM_DATABASE_URL.";
        }
        return switch (String.valueOf(e.getSQLState())) {
            case "28P01" ->
                server + " refused the password of user \"" + database.user()
                        + "\". Correct the user and password in PLENUM_DATABASE_URL.";
            case "3D000" ->
                server + " has no database \"" + name + "\". Create it, or correct the name in PLENUM_DATABASE_URL.";
            default -> "Cannot connect to " + server + " (" + e.getMessage() + "). Check PLENUM_DATABASE_URL.";
        };
    }

    private static String checked(String hosts) {
        for (String host : hosts.split(",", -1)) {
            Matcher parts = HOST.matcher(host);
            if (!parts.matches()) {
                throw malformed("has no valid host and port");
            }
            int port = Integer.parseInt(Objects.requireNonNullElse(parts.group("port"), "5432"));
            if (port < 1 || port > 65_535) {
                throw malformed("has a port outside 1 to 65535");
            }
        }
        return hosts;
    }

    private static Map<String, String> options(Matcher parts) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String option : Objects.toString(parts.group("options"), "").split("&")) {
            if (option.isEmpty()) {
                continue;
            }
            String[] pair = option.split("=", 2);
            if (!pair[0].matches("[\\w.]+")) {
                throw malformed("has an option that is not name=value");
            }
            String value = pair.length == 2 ? pair[1] : "";
            // A plus is a space to the JDBC driver, and a plus to PostgreSQL's own clients.
            options.put(
                    JDBC_NAMES.getOrDefault(pair[0], pair[0]),
                    decode(parts.group("jdbc") == null ? value : value.replace('+', ' ')));
        }
        return options;
    }

    private static String part(Matcher parts, String group) {
        return decode(Objects.toString(parts.group(group), ""));
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw malformed("has a % that two hexadecimal digits do not follow");
        }
    }

    private static Refusal malformed(String fault) {
        return Refusal.invalid(
                "PLENUM_DATABASE_URL " + fault + ". Write it as postgres://user:password@host:port/database,"
                        + " with / ? % in a password as %2F %3F %25.");
    }
}
