/** Calls to other machines: the proxy, certificates, limits, and what a failure means. */
package dev.plenum.outbound;
