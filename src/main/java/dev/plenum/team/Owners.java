package dev.plenum.team;

/** Who may own an agent. */
public interface Owners {

    boolean exists(String user);
}
