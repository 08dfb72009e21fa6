/** Translates Go's text/template to FreeMarker, and holds Go's rules for the values that the result handles. */
package dev.plenum.prompt.go;
