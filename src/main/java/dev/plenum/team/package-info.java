/** The models, agents and channels that make up the team, and the file that describes them. */
package dev.plenum.team;
