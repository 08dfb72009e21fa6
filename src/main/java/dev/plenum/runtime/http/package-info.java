/** The one way that a model or a remote agent is called, and what each way of failing means. */
package dev.plenum.runtime.http;
