/** Users, their tokens, the audit log, and every check of rights: each way in acts through these classes. */
package dev.plenum.access;
