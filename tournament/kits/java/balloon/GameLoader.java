package balloon;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Loads a bot's classes anew, so that each game starts with fresh static fields. */
final class GameLoader extends ClassLoader {
    private static final ClassLoader CLASS_PATH = GameLoader.class.getClassLoader();
    /** For resources whose names the bot works out as it runs. No class is loaded from there. */
    private static final URLClassLoader OWN_FOLDERS =
            new URLClassLoader(urls(System.getProperty("wbw.resources", "")), null);
    private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();
    private static final Pattern KIT_CLASSES = Pattern.compile(
            "balloon\\.(Action|Balloon|Bridge|BridgeGame|GameLoader|Player)(\\$.*)?|wbw\\.kit\\..*");

    GameLoader() {
        // The parent knows the JDK but not the class path, so a bot's classes come to findClass.
        super(CLASS_PATH.getParent());
    }

    /**
     * False only if none of the bot's classes has a static initialiser or a static variable. Then one
     * loader can serve every game, and the bot's code is compiled once.
     */
    static boolean findsStaticState() {
        GameLoader loader = new GameLoader();
        for (String place : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path root = Paths.get(place);
            try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                Stream<String> names = files.map(file -> root.relativize(file).toString())
                        .filter(file -> file.endsWith(".class"))
                        .map(file -> file.replaceAll("\\.class$", "").replace(File.separatorChar, '.'));
                if (!Files.isDirectory(root) || names.anyMatch(loader::hasStaticState)) {
                    return true;
                }
            } catch (IOException | UncheckedIOException error) {
                return true;
            }
        }
        return false;
    }

    /** Whether a class of this name has been loaded from the bot's files. */
    static boolean isBotClass(String name) {
        return CLASS_FILES.containsKey(name);
    }

    private boolean hasStaticState(String name) {
        if (KIT_CLASSES.matcher(name).matches()) {
            return false;
        }
        try {
            for (Field field : loadClass(name).getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                    return true;
                }
            }
            // Reflection does not show an initialiser, but the class file must spell its name.
            return new String(read(name), StandardCharsets.ISO_8859_1).contains("<clinit>");
        } catch (ClassNotFoundException | LinkageError error) {
            return true;
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (KIT_CLASSES.matcher(name).matches()) {
            return CLASS_PATH.loadClass(name);
        }
        byte[] bytes = CLASS_FILES.get(name);
        if (bytes == null) {
            bytes = read(name);
            CLASS_FILES.put(name, bytes);
        }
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

    private static byte[] read(String name) throws ClassNotFoundException {
        try (InputStream file = CLASS_PATH.getResourceAsStream(name.replace('.', '/') + ".class")) {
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
