package dev.plenum.onchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import dev.plenum.core.EnsName;
import dev.plenum.core.EvmAddress;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.core.Storable;
import dev.plenum.platform.http.Outbound;
import dev.plenum.team.ChainToken;
import jakarta.inject.Singleton;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.web3j.crypto.Hash;

/** Finds and reads agents in 6022's contracts. */
@Singleton
public class Contracts {
    private static final Function COLLECTION_ID = new Function("collectionIdByName(string)", "(uint256)");
    private static final Function COLLECTION = new Function("collections(uint256)", "(address)");
    private static final Function IS_KNOWN = new Function("isKnownCollection(address)", "(bool)");
    private static final Function TOKEN_ID = new Function("nameToTokenId(string)", "(uint256)");
    private static final Function OWNER = new Function("ownerOf(uint256)", "(address)");
    private static final Function NAME = new Function("name()", "(string)");
    private static final Function TEXT = new Function("text(bytes32,string)", "(string)");
    private static final Function INFORMATION = new Function(
            "informationOf(uint256)",
            "((string,address,(string,string)[],(string,string)[],(bool,uint256),(string,string)[]))");
    private static final int IMAGES = 2;
    private static final int ATTRIBUTES = 3;
    private static final int ADDRESSES = 5;

    // Anyone can write these, and they go into every prompt of the channel.
    private static final int MOST_PAIRS = 50;
    private static final int LONGEST_TEXT = 2000;

    private final Chains chains;
    private final Rpc rpc;
    private final String ipfsGateway;

    Contracts(
            Chains chains,
            Outbound outbound,
            Clock clock,
            @ConfigProperty(name = "plenum.chain.ipfs-gateway") String ipfsGateway) {
        this.chains = chains;
        this.rpc = new Rpc(outbound, clock);
        this.ipfsGateway = ipfsGateway.replaceFirst("/*$", "/");
    }

    /** Whether it is of 6022's form, on a chain that is set up. */
    public boolean canFind(EnsName name) {
        return ChainName.of(name)
                .filter(on -> chains.ids().contains(on.chain()))
                .isPresent();
    }

    /** Refuses unless both of the chain's contracts answer. */
    public void check(long id) {
        Chain chain = chains.get(id);
        rpc.call(chain, chain.manager(), COLLECTION_ID, "");
        rpc.call(chain, chain.registry(), TEXT, new byte[32], "url");
    }

    public ChainToken find(ChainName name) {
        Chain chain = chains.get(name.chain());
        BigInteger number = rpc.call(chain, chain.manager(), COLLECTION_ID, name.collection())
                .get(0);
        if (number.signum() == 0) {
            throw Refusal.notFound("There is no collection %s on %s.".formatted(name.collection(), chain));
        }
        EvmAddress collection =
                address(rpc.call(chain, chain.manager(), COLLECTION, number).get(0));
        BigInteger id = rpc.call(chain, collection, TOKEN_ID, name.agent()).get(0);
        if (id.signum() == 0) {
            throw Refusal.notFound(
                    "The collection %s on %s has no agent %s.".formatted(name.collection(), chain, name.agent()));
        }
        return new ChainToken(chain.id(), collection, id);
    }

    /** Any contract can claim a name, so the manager must know the collection, and the name must lead back to it. */
    public EnsName nameOf(EvmAddress collection, BigInteger id) {
        Chain chain = chains.ids().stream()
                .map(chains::get)
                .filter(each -> rpc.call(each, each.manager(), IS_KNOWN, Address.wrap(Eip55.checksummed(collection)))
                        .<Boolean>get(0))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.notFound(collection + " is not a 6022 collection on a chain that is set up."));
        String agent = information(chain, collection, id).get(0);
        String label = rpc.call(chain, collection, NAME).get(0);
        return EnsName.parse("%s.%s.%s.6022.eth".formatted(agent, label, chain.id()))
                .filter(name -> ChainName.of(name)
                        .map(this::find)
                        .equals(Optional.of(new ChainToken(chain.id(), collection, id))))
                .orElseThrow(() ->
                        Refusal.notFound("Token %s of %s has no name that leads to it.".formatted(id, collection)));
    }

    public Registration read(EnsName name, ChainToken token) {
        Chain chain = chains.get(token.chain());
        EvmAddress owner =
                address(rpc.call(chain, token.collection(), OWNER, token.id()).get(0));
        Tuple information = information(chain, token.collection(), token.id());
        Map<String, String> attributes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        pairs(information, ATTRIBUTES).forEach(pair -> attributes.put(pair.getKey(), pair.getValue()));
        Role role = Optional.ofNullable(attributes.remove("role"))
                .flatMap(Role::parse)
                .orElse(Role.EXPERT);
        List<EvmAddress> wallets = pairs(information, ADDRESSES)
                .filter(pair -> pair.getKey().equalsIgnoreCase("evm"))
                .flatMap(pair -> EvmAddress.parse(pair.getValue()).stream())
                .toList();
        Stream<String> images = pairs(information, IMAGES).map(Map.Entry::getValue);
        String picture = Stream.concat(Stream.of(textRecord(chain, name, "avatar")), images)
                .map(url -> url.replaceFirst("^ipfs://(ipfs/)?", Matcher.quoteReplacement(ipfsGateway)))
                .filter(url -> url.matches("https://\\S+"))
                .findFirst()
                .orElse("");
        String url = StringUtils.stripEnd(textRecord(chain, name, "url"), "/");
        return new Registration(token, owner, role, Map.copyOf(attributes), wallets, picture, url);
    }

    private Tuple information(Chain chain, EvmAddress collection, BigInteger id) {
        return rpc.call(chain, collection, INFORMATION, id).get(0);
    }

    private String textRecord(Chain chain, EnsName name, String key) {
        return text(rpc.call(chain, chain.registry(), TEXT, namehash(name), key).get(0));
    }

    private static Stream<Map.Entry<String, String>> pairs(Tuple information, int field) {
        return Stream.of(information.<Tuple[]>get(field))
                .limit(MOST_PAIRS)
                .map(pair -> Map.entry(text(pair.get(0)), text(pair.get(1))))
                .filter(pair -> !pair.getKey().isEmpty());
    }

    private static String text(String raw) {
        return Storable.text(StringUtils.left(raw.strip(), LONGEST_TEXT));
    }

    private static EvmAddress address(Address address) {
        return new EvmAddress(address.toString());
    }

    /** EIP-137. The labels of these names are plain lower-case ASCII, so none needs normalising. */
    private static byte[] namehash(EnsName name) {
        String[] labels = name.value().split("\\.");
        byte[] node = new byte[32];
        for (int i = labels.length - 1; i >= 0; i--) {
            node = Hash.sha3(ByteBuffer.allocate(64)
                    .put(node)
                    .put(Hash.sha3(labels[i].getBytes(UTF_8)))
                    .array());
        }
        return node;
    }
}
