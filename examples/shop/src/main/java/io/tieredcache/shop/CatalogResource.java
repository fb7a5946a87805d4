package io.tieredcache.shop;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.math.BigDecimal;
import java.util.List;

@ApplicationScoped
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class CatalogResource {

    @Inject
    Catalog catalog;

    @GET
    @Path("products/{id}")
    public Product product(@PathParam("id") long id) {
        return catalog.find(id).orElseThrow(NotFoundException::new);
    }

    @PUT
    @Path("products/{id}/price")
    @Consumes(MediaType.APPLICATION_JSON)
    public void reprice(@PathParam("id") long id, @NotNull @Valid PriceChange change) {
        if (!catalog.reprice(id, change.price())) {
            throw new NotFoundException();
        }
    }

    @GET
    @Path("best-sellers/{category}")
    public List<BestSeller> bestSellers(@PathParam("category") Category category) {
        return catalog.bestSellers(category);
    }

    public record PriceChange(
            @NotNull @Positive @Digits(integer = 6, fraction = 2)
            BigDecimal price) {}
}
