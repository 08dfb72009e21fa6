package dev.plenum.onchain;

import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.EvmAddress;
import dev.plenum.core.Failure;
import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.JsonPoster;
import dev.plenum.platform.http.Outbound;
import java.nio.BufferUnderflowException;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.web3j.utils.Numeric;

/** Reads contracts with {@code eth_call}. Whatever goes wrong is a refusal. */
final class Rpc {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final int LONGEST_REPLY = 256 * 1024;

    private final JsonPoster poster;

    Rpc(Outbound outbound, Clock clock) {
        poster = new JsonPoster(outbound, clock, LONGEST_REPLY);
    }

    Tuple call(Chain chain, EvmAddress contract, Function function, Object... arguments) {
        ObjectNode request = JsonNodeFactory.instance
                .objectNode()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", "eth_call");
        ArrayNode params = request.putArray("params");
        byte[] data = function.encodeCall(Tuple.from(arguments)).array();
        params.addObject().put("to", contract.value()).put("data", Numeric.toHexString(data));
        params.add("latest");
        String result;
        try {
            result = poster.post(chain.rpcUrl(), Map.of(), request.toString(), Deadline.after(PATIENCE))
                    .path("result")
                    .asText();
        } catch (CallFailed e) {
            throw unread(chain, function, e.failure());
        }
        try {
            // Not decodeSingletonReturn, which misreads a tuple of varying size.
            return function.decodeReturn(HexFormat.of().parseHex(result.replaceFirst("^0x", "")));

        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw Refusal.invalid(
                    "%s on %s does not answer %s as 6022's contracts do. Check that %s is that chain's, and the contracts' addresses."
                            .formatted(contract, chain, function.getName(), Chains.variable(chain.id(), "rpc-url")));
        }
    }

    /** It quotes nothing that the server said, which may repeat the key in its URL. */
    private static Refusal unread(Chain chain, Function function, Failure failure) {
        return failure.detail().toLowerCase(Locale.ROOT).contains("revert")
                ? Refusal.notFound(
                        "The contract on %s refused %s: it has no such entry.".formatted(chain, function.getName()))
                : Refusal.invalid("Could not read %s (%s). Try again, or check %s."
                        .formatted(
                                chain, Wording.of("cause." + failure.cause()), Chains.variable(chain.id(), "rpc-url")));
    }
}
