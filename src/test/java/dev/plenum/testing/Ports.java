package dev.plenum.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Ports for a program that must be told its own before it listens. They lie below those that a system hands out by
 * default, so no other server or connection is given one meanwhile. A server that can listen on port 0 should do
 * that instead.
 */
public final class Ports {
    private static final int FIRST = 20_000;
    private static final int COUNT = 10_000;

    // Makes it unlikely that two builds on one machine meet.
    private static int next = ThreadLocalRandom.current().nextInt(COUNT);

    private Ports() {}

    /** Another one at each call. */
    public static synchronized int unused() {
        for (int tried = 0; tried < COUNT; tried++) {
            int port = FIRST + next++ % COUNT;
            if (isFree(port)) {
                return port;
            }
        }
        throw new IllegalStateException("None of the " + COUNT + " ports from " + FIRST + " is free");
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
