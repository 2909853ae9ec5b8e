package wbw.kit;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Loads a bot's classes and resources from the class path, apart from any other loader's. */
final class BotLoader extends ClassLoader {
    private static final ClassLoader CLASS_PATH = BotLoader.class.getClassLoader();
    /** For resources whose names the bot works out as it runs. No class is loaded from there. */
    private static final URLClassLoader OWN_FOLDERS =
            new URLClassLoader(urls(System.getProperty("wbw.resources", "")), null);
    private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();
    private static final List<String> KIT_CLASSES = Arrays.asList(
            "balloon.Action", "balloon.Balloon", "balloon.Bridge", "balloon.BridgeGame", "balloon.Player");

    private final Map<String, byte[]> edited;

    BotLoader() {
        this(Collections.emptyMap());
    }

    /** It takes these classes, by name, in place of their files. */
    BotLoader(Map<String, byte[]> edited) {
        // The parent knows the JDK but not the class path, so a bot's classes come to findClass.
        super(CLASS_PATH.getParent());
        this.edited = edited;
    }

    /** False only if none of the bot's classes has a static initialiser or a static variable. */
    static boolean findsStaticState() {
        for (String place : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path root = Paths.get(place);
            if (Files.exists(root.resolve("balloon/Bridge.class"))) {
                continue;
            }
            try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                Stream<Path> classes = files.filter(file -> file.toString().endsWith(".class"));
                if (!Files.isDirectory(root) || classes.anyMatch(BotLoader::hasStaticState)) {
                    return true;
                }
            } catch (IOException | UncheckedIOException error) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasStaticState(Path path) {
        try {
            return new ClassFile(Files.readAllBytes(path)).hasStaticState();
        } catch (IOException | RuntimeException error) {
            return true;
        }
    }

    static boolean isKitClass(String name) {
        return name.startsWith("wbw.kit.") || KIT_CLASSES.contains(name.split("\\$", 2)[0]);
    }

    /** Whether a class of this name has been read from the bot's files. */
    static boolean isBotClass(String name) {
        return CLASS_FILES.containsKey(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (isKitClass(name)) {
            return CLASS_PATH.loadClass(name);
        }
        byte[] bytes = edited.getOrDefault(name, read(name));
        return defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    protected URL findResource(String name) {
        URL packed = CLASS_PATH.getResource(name);
        return packed == null ? OWN_FOLDERS.findResource(name) : packed;
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        Enumeration<URL> packed = CLASS_PATH.getResources(name);
        return packed.hasMoreElements() ? packed : OWN_FOLDERS.findResources(name);
    }

    private static URL[] urls(String folders) {
        List<URL> urls = new ArrayList<>();
        for (String folder : folders.isEmpty() ? new String[0] : folders.split(File.pathSeparator)) {
            try {
                urls.add(new File(folder).toURI().toURL());
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
        return urls.toArray(new URL[0]);
    }

    static byte[] read(String name) throws ClassNotFoundException {
        if (!CLASS_FILES.containsKey(name)) {
            CLASS_FILES.put(name, readFile(name));
        }
        return CLASS_FILES.get(name);
    }

    private static byte[] readFile(String name) throws ClassNotFoundException {
        try (InputStream file = CLASS_PATH.getResourceAsStream(name.replace('.', '/').concat(".class"))) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] chunk = new byte[8192];
            for (int length = file.read(chunk); length >= 0; length = file.read(chunk)) {
                bytes.write(chunk, 0, length);
            }
            return bytes.toByteArray();
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        }
    }
}
