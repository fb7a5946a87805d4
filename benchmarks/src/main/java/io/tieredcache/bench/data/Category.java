package io.tieredcache.bench.data;

import java.util.ArrayList;
import java.util.List;

/** A tree. */
public record Category(String name, List<Category> children) {
    static Category of(String name, int depth) {
        List<Category> children = new ArrayList<>();
        for (int child = 0; depth > 0 && child < 2; child++) {
            children.add(of(name + child, depth - 1));
        }
        return new Category(name, children);
    }
}
