package wbw.kit;

/**
 * For the bridge alone: gives each game a bot's class with fresh static fields. Where it is safe, the
 * games share the classes and each has its own values. Otherwise each loads the classes anew.
 */
public final class BotClasses {
    private final String name;
    private final SharedClasses shared;
    /** The one loader of a bot that is not plain Java, but has no static state either. */
    private final BotLoader statelessLoader;

    public BotClasses(String name) {
        this.name = name;
        shared = SharedClasses.of(name);
        statelessLoader = shared != null || BotLoader.findsStaticState() ? null : new BotLoader();
    }

    /** A new game's static fields, or null if there are none to exchange between games. */
    public StaticFields newStaticFields() {
        return shared != null && shared.hasStaticState() ? new StaticFields(shared) : null;
    }

    /** The bot's class for a new game, initialised. That game's static fields must be current. */
    public Class<?> load() throws ReflectiveOperationException {
        if (shared == null) {
            BotLoader loader = statelessLoader == null ? new BotLoader() : statelessLoader;
            Thread.currentThread().setContextClassLoader(loader);
            return Class.forName(name, true, loader);
        } else if (shared.hasStaticState()) {
            StaticFields.initialise(0);
        }
        return shared.types[0];
    }
}
