/** The proxy and the certificate authorities that every outbound connection uses. */
package dev.plenum.outbound;
