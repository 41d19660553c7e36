package dev.hotpass.flamegraph;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A graph as the JDK's XML parser reads it, which is what a page without scripts shows. */
final class Drawing {
    record Drawn(List<String> tooltip, String label, double x, double y, double width, String fill) {
        String name() {
            return tooltip.get(0);
        }
    }

    private final List<Element> groups;
    final Document document;

    Drawing(FlameTree tree) throws Exception {
        this(tree, Folded.OPTIONS);
    }

    Drawing(FlameTree tree, FlameOptions options) throws Exception {
        byte[] svg = Folded.svg(tree, options).getBytes(StandardCharsets.UTF_8);
        document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(svg));
        groups = elements(document.getElementsByTagName("g"));
    }

    List<Drawn> boxes() {
        return groups.stream()
                .filter(g -> g.hasAttribute("data-box"))
                .map(Drawing::drawn)
                .toList();
    }

    Drawn box(String name) {
        return boxes().stream()
                .filter(box -> box.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<String> texts(String id) {
        return groups.stream()
                .filter(g -> g.getAttribute("id").equals(id))
                .flatMap(g -> elements(g.getElementsByTagName("text")).stream())
                .map(Element::getTextContent)
                .toList();
    }

    private static Drawn drawn(Element group) {
        List<Element> parts = elements(group.getChildNodes());
        Element rect = parts.get(1);
        return new Drawn(
                parts.get(0).getTextContent().lines().toList(),
                parts.size() > 2 ? parts.get(2).getTextContent() : "",
                Double.parseDouble(rect.getAttribute("x")),
                Double.parseDouble(rect.getAttribute("y")),
                Double.parseDouble(rect.getAttribute("width")),
                rect.getAttribute("fill"));
    }

    private static List<Element> elements(NodeList nodes) {
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }
}
