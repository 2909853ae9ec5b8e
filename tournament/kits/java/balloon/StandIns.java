package balloon;

import java.util.HashMap;
import java.util.Map;
import wbw.kit.Json;

/** A bot's opponents. Games share them, so that a turn finds them in the processor's cache. */
final class StandIns {
    private final Map<Json, Map<Integer, Player>> byStats = new HashMap<>();

    Player get(Json stats, int hashCode) {
        if (!byStats.containsKey(stats)) {
            byStats.put(stats, new HashMap<>());
        }
        Map<Integer, Player> byHashCode = byStats.get(stats);
        if (!byHashCode.containsKey(hashCode)) {
            Player.playersMade = hashCode;
            byHashCode.put(hashCode, new Bridge.StandIn(stats));
        }
        return byHashCode.get(hashCode);
    }
}
