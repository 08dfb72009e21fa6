/** What an operator can tune: the settings of conversations, and the limits on input. */
package dev.plenum.settings;
