package dev.plenum.prompt;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spots Go's template actions, which FreeMarker would pass on to an agent as plain text. */
final class GoSyntax {
    private static final Pattern ACTION = Pattern.compile("\\{\\{(?:-\\s)?\\s*+(?:"
            + "\\.(?!\\.)|\\$(?!\\{)|/\\*"
            + "|\\(*+(?<word>if|else|end|range|with|define|template|block|break|continue"
            + "|len|index|slice|print|printf|println|and|or|not|eq|ne|lt|le|gt|ge)(?=[\\s(.$]|-?}})"
            + "|\\(*+\\w++\\s++[.$\"`(]|\\(++\\s*+[.$]"
            + "|(?:\"[^\"]{0,200}+\"|`[^`]{0,200}+`)\\s*+(?:\\||-?}}))");
    private static final Pattern FIELD = Pattern.compile("\\{\\{-?\\s*+\\$?\\.([\\w.]{1,100}+)\\s*+-?}}");

    private GoSyntax() {}

    static void refuse(TemplateText text) {
        Matcher action = ACTION.matcher(text.parsed());
        // Every default keeps its layout, so that header is no sign that the author means the braces.
        if ((text.hasHeader() && !text.keepsLayout()) || !action.find()) {
            return;
        }
        Matcher field = FIELD.matcher(text.parsed())
                .region(action.start(), text.parsed().length());
        String form = field.lookingAt() ? "${" + field.group(1) + "}" : formOf(String.valueOf(action.group("word")));
        throw text.problemAt(
                action.start(),
                "This is Go template syntax, and templates are FreeMarker. Write " + form
                        + ". To send the braces as they are, write the first as ${'{'}.");
    }

    private static String formOf(String word) {
        return switch (word) {
            case "if", "else", "with" -> "<#if ChannelDescription?has_content>${ChannelDescription}<#else>…</#if>";
            case "range" -> "<#list ChannelMembers as member>${member.Name}</#list>";
            case "len" -> "${ChannelMembers?size}";
            default -> "${InitialRequest.Content} for a value, <#if …> for a condition and <#list …> for a loop";
        };
    }
}
