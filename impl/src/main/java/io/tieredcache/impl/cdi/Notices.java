package io.tieredcache.impl.cdi;

import jakarta.enterprise.inject.spi.AnnotatedType;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Logs, at deployment, what is no mistake for certain but may come as a surprise. */
final class Notices {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");

    private Notices() {}

    static void aboutClasses(Application application) {
        application.marked.forEach((type, methods) -> {
            List<String> covered = methods.stream()
                    .filter(MarkedMethod::coveredByClass)
                    .map(method -> method.method().getName())
                    .toList();
            if (application.beans.containsKey(type)) {
                if (!covered.isEmpty()) {
                    LOG.log(Level.INFO, "The annotation on {0} caches these methods: {1}", type.getName(), covered);
                }
            } else if (!application.notMeantAsBeans.contains(type)) {
                LOG.log(
                        Level.WARNING,
                        "{0} has cache annotations but is not a CDI bean; they work only on instances that the container creates.",
                        type.getName());
            }
        });
    }

    /** The server implements such an interface itself, and calls no interceptor of ours. */
    static void aboutRestClient(AnnotatedType<?> type) {
        if (Annotations.of(type.getAnnotations()).has("org.eclipse.microprofile.rest.client.inject.RegisterRestClient")
                && !MethodScan.of(type).isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "{0} is a Rest Client, where cache annotations have no effect; put them on a bean that calls it.",
                    type.getJavaClass().getName());
        }
    }

    /** A JPA shared cache is per node, and would hand this node's loader a row that another node has changed. */
    static void aboutSharedCaches(ClassLoader loader) {
        boolean onByDefault = TieredCacheExtension.isPresent("org.eclipse.persistence.jpa.PersistenceProvider", loader);
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            for (URL url : Collections.list(loader.getResources("META-INF/persistence.xml"))) {
                try (InputStream in = url.openStream()) {
                    NodeList units =
                            factory.newDocumentBuilder().parse(in).getElementsByTagNameNS("*", "persistence-unit");
                    for (int i = 0; i < units.getLength(); i++) {
                        warnIfShared((Element) units.item(i), onByDefault);
                    }
                }
            }
        } catch (IOException | SAXException | ParserConfigurationException e) {
            LOG.log(
                    Level.WARNING,
                    "Could not read persistence.xml to check that the JPA shared cache is off: {0}",
                    e.toString());
        }
    }

    private static void warnIfShared(Element unit, boolean onByDefault) {
        String provider = text(unit, "provider");
        String mode = property(unit, "jakarta.persistence.sharedCache.mode", text(unit, "shared-cache-mode"));
        boolean eclipseLink = provider.isEmpty() ? onByDefault : provider.contains("eclipse");
        boolean shared = Set.of("", "unspecified").contains(mode) ? eclipseLink : !mode.equals("none");
        boolean turnedOff = property(
                        unit,
                        eclipseLink ? "eclipselink.cache.shared.default" : "hibernate.cache.use_second_level_cache",
                        "")
                .equals("false");
        if (shared && !turnedOff) {
            LOG.log(
                    Level.WARNING,
                    "Persistence unit {0} uses the JPA shared cache, from which a node can load an old row after another"
                            + " has changed it. Add <shared-cache-mode>NONE</shared-cache-mode> to it in persistence.xml.",
                    unit.getAttribute("name"));
        }
    }

    private static String text(Element unit, String tag) {
        NodeList found = unit.getElementsByTagNameNS("*", tag);
        return found.getLength() == 0 ? "" : normal(found.item(0).getTextContent());
    }

    private static String property(Element unit, String name, String otherwise) {
        NodeList properties = unit.getElementsByTagNameNS("*", "property");
        for (int i = 0; i < properties.getLength(); i++) {
            Element property = (Element) properties.item(i);
            if (property.getAttribute("name").equals(name)) {
                return normal(property.getAttribute("value"));
            }
        }
        return otherwise;
    }

    private static String normal(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
