/** The installation's key, and what it encrypts and signs. */
package dev.plenum.secrets;
