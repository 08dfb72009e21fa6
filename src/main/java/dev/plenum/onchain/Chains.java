package dev.plenum.onchain;

import dev.plenum.core.EvmAddress;
import dev.plenum.core.Refusal;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;

/** The chains that have an RPC URL. With none, Plenum makes no chain call and shows no wallet step. */
@Singleton
public class Chains {
    private static final long POLYGON = 137;
    private static final Pattern RPC_URL = Pattern.compile("(?i)plenum[._]chain[._](\\d{1,18})[._]rpc[._-]url");

    private final Map<Long, Chain> byId = new TreeMap<>();

    Chains(Config config) {
        for (String property : config.getPropertyNames()) {
            Matcher name = RPC_URL.matcher(property);
            if (name.matches()) {
                long id = Long.parseLong(name.group(1));
                value(config, id, "rpc-url").ifPresent(url -> byId.put(id, chain(config, id, url)));
            }
        }
    }

    public boolean isOn() {
        return !byId.isEmpty();
    }

    public void requireWallets() {
        if (!isOn()) {
            throw Refusal.conflict("Wallets are off. To turn them on, set a chain's RPC URL, such as "
                    + variable(POLYGON, "rpc-url") + ", and restart Plenum.");
        }
    }

    public List<Long> ids() {
        return List.copyOf(byId.keySet());
    }

    Chain get(long id) {
        Chain chain = byId.get(id);
        if (chain == null) {
            throw Refusal.invalid("Chain " + id + " is not set up. Set " + variable(id, "rpc-url") + ".");
        }
        return chain;
    }

    static String variable(long id, String key) {
        return "PLENUM_CHAIN_" + id + "_" + key.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private static Optional<String> value(Config config, long id, String key) {
        return config.getOptionalValue("plenum.chain." + id + "." + key, String.class)
                .map(String::strip)
                .filter(text -> !text.isEmpty());
    }

    private static Chain chain(Config config, long id, String url) {
        return new Chain(id, url(id, url), address(config, id, "manager"), address(config, id, "registry"));
    }

    private static URI url(long id, String text) {
        try {
            URI url = new URI(text);
            if (url.getHost() != null && String.valueOf(url.getScheme()).matches("(?i)https?")) {
                return url;
            }
        } catch (URISyntaxException ignored) {
            // Its message would quote the URL, and with it a key.
        }
        throw Refusal.invalid(variable(id, "rpc-url") + " must be an http or https URL.");
    }

    private static EvmAddress address(Config config, long id, String key) {
        return value(config, id, key)
                .flatMap(EvmAddress::parse)
                .orElseThrow(() -> Refusal.invalid(
                        "Set " + variable(id, key) + " to that contract's address: 0x and 40 hexadecimal digits."));
    }
}
