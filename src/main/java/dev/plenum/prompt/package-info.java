/** Turns templates and a transcript into what a turn sends, without trusting whoever wrote the templates. */
package dev.plenum.prompt;
