package dev.plenum.testing;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.Dns;

/** Knows only the names that a test gives it, and can point them only at loopback. */
public final class StubResolver implements Dns {
    private final Map<String, List<InetAddress>> names = new ConcurrentHashMap<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();

    /** Points the name at 127.0.0.N, for each N. */
    public StubResolver point(String name, int... lastBytes) {
        List<InetAddress> addresses = new ArrayList<>();
        for (int last : lastBytes) {
            try {
                addresses.add(InetAddress.getByAddress(name, new byte[] {127, 0, 0, (byte) last}));
            } catch (UnknownHostException e) {
                throw new AssertionError(e);
            }
        }
        names.put(name, addresses);
        return this;
    }

    public List<String> asked() {
        return List.copyOf(asked);
    }

    @Override
    public List<InetAddress> lookup(String name) throws UnknownHostException {
        asked.add(name);
        if (!names.containsKey(name)) {
            throw new UnknownHostException(name);
        }
        return names.get(name);
    }
}
