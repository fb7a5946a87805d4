package io.tieredcache.servers.suite;

import io.tieredcache.TieredCached;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;

@ApplicationPath("rest")
public class Rest extends Application {

    /** Jackson would write another name. */
    public static class Label {
        @JsonbProperty("written-by-json-b")
        public String text;
    }

    @jakarta.ws.rs.Path("labels")
    @RequestScoped
    public static class Labels {
        @Inject
        Loads loads;

        @GET
        @jakarta.ws.rs.Path("{key}")
        @Produces(MediaType.APPLICATION_JSON)
        @TieredCached
        public Label label(@PathParam("key") String key) {
            Label label = new Label();
            label.text = loads.next(key);
            return label;
        }
    }
}
