package wbw.kit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * For the bridge alone: an object in one of wbw's messages. It reads only as much of JSON as wbw
 * writes. That is safe here, since the bridge is always the one that the running wbw carries.
 */
public final class Json {
    /** Each value is read when it is asked for. A recursive reader takes the JIT long to compile. */
    private final Map<String, String> members = new HashMap<>();
    private final Map<String, Double> numbers = new HashMap<>();

    public Json(String text) {
        List<String> parts = parts(text);
        for (int index = 0; index < parts.size(); index += 2) {
            // Escapes stay as they are: no key has one.
            String key = parts.get(index);
            members.put(key.substring(1, key.length() - 1), parts.get(index + 1));
        }
    }

    /** The text of each value in a list, or of each key and value in an object. */
    public static List<String> parts(String json) {
        char[] text = json.toCharArray();
        List<String> parts = new ArrayList<>();
        for (int start = 1; start < text.length - 1;) {
            int end = endOfPart(text, start);
            parts.add(json.substring(start, end));
            start = end + 1;
        }
        return parts;
    }

    private static int endOfPart(char[] text, int start) {
        int depth = 0;
        boolean isInString = false;
        for (int at = start; at < text.length - 1; at++) {
            char next = text[at];
            if (next == '"') {
                isInString = !isInString;
            } else if (isInString) {
                at += next == '\\' ? 1 : 0;
            } else if (next == '{' || next == '[') {
                depth++;
            } else if (next == '}' || next == ']') {
                depth--;
            } else if (depth == 0 && (next == ',' || next == ':')) {
                return at;
            }
        }
        return text.length - 1;
    }

    /** A member as it was written, or null. */
    public String text(String key) {
        return members.get(key);
    }

    public double number(String key) {
        if (!numbers.containsKey(key)) {
            numbers.put(key, Double.valueOf(members.get(key)));
        }
        return numbers.get(key);
    }

    public long integer(String key) {
        return Long.parseLong(members.get(key));
    }

    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            boolean isPlain = c >= ' ' && c != '"' && c != '\\';
            quoted.append(isPlain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
        }
        return quoted.append('"').toString();
    }
}
