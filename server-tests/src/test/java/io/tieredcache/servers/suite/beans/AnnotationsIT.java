package io.tieredcache.servers.suite.beans;

import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Requests;
import jakarta.ejb.EJB;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

@Dependent
public class AnnotationsIT {
    @Inject
    Instance<Object> beans;

    @Inject
    Requests requests;

    @EJB
    EjbShelf withoutCdi;

    @InEachServer
    public void workOnAnApplicationScopedBean() {
        allWorkOn(bean(BeanShelf.class));
    }

    @InEachServer
    public void workOnAStatelessEjb() {
        allWorkOn(bean(EjbShelf.class));
    }

    @InEachServer
    public void workOnAnEjbThatIsInjectedWithoutCdi() {
        allWorkOn(withoutCdi);
    }

    @InEachServer
    public void workOnTheInheritedMethodsOfBeans() {
        allWorkOn(bean(InheritedShelf.PerRequest.class));
        allWorkOn(bean(InheritedShelf.PerInjection.class));
    }

    @InEachServer
    public void workOnTheInheritedMethodsOfASingletonEjb() {
        allWorkOn(bean(SingletonShelf.class));
    }

    @InEachServer
    public void workOnTheInheritedMethodsOfAStatefulEjb() {
        allWorkOn(bean(StatefulShelf.class));
    }

    @InEachServer
    public void workOnTheInterfaceOfABean() {
        allWorkOn(bean(BareShelf.class));
    }

    @InEachServer
    public void workOnTheBusinessInterfaceOfAnEjb() {
        allWorkOn(bean(AnnotatedShelf.View.class));
    }

    @InEachServer
    public void workOnAStereotype() {
        loadsOnce(bean(ReferenceBean.class)::find);
        loadsOnce(bean(ReferenceEjb.class)::find);
    }

    @InEachServer
    public void workOnTheCallerOfARestClient() {
        String key = newKey();
        Quotes quotes = bean(Quotes.class);

        assertThat(List.of(quotes.quote(key), quotes.quote(key))).containsOnly("/" + key + "#1");
    }

    @InEachServer
    public void workOnABeanThatWasPassivated() throws Exception {
        String key = newKey();
        Basket basket = bean(Basket.class);
        assertThat(basket.find(key)).isEqualTo(key + "#1");

        Basket activated = serializedCopy(basket.instance());

        assertThat(activated.find(key)).isEqualTo(key + "#1");
        activated.forget(key);
        assertThat(basket.find(key)).isEqualTo(key + "#2");
    }

    private void allWorkOn(Shelf shelf) {
        for (UnaryOperator<String> read : List.<UnaryOperator<String>>of(shelf::cached, shelf::hot, shelf::backedUp)) {
            String key = loadsOnce(read);
            shelf.evict(key);
            loadsAgain(read, key);
        }
        String tagged = loadsOnce(shelf::cached);
        shelf.evictTag(tagged);
        loadsAgain(shelf::cached, tagged);

        String key = loadsOnce(shelf::cached);
        String other = newKey();
        assertThat(requests.call(() -> shelf.batch(List.of(other, key)).values()))
                .containsExactly(other + "#1", key + "#1");
        assertThat(shelf.cached(other)).as("after a batch").isEqualTo(other + "#1");

        shelf.put(key, "written");
        assertThat(shelf.cached(key)).as("after a put").isEqualTo("written");
        shelf.clear();
        loadsAgain(shelf::cached, key);
    }

    private String loadsOnce(UnaryOperator<String> read) {
        String key = newKey();
        assertThat(twice(read, key)).as("a miss and a hit").containsOnly(key + "#1");
        return key;
    }

    /** The age of an eviction is known to a millisecond, so the very next transaction may not store yet. */
    private void loadsAgain(UnaryOperator<String> read, String key) {
        assertThat(read.apply(key)).as("after an eviction").isEqualTo(key + "#2");
        eventually(
                () -> assertThat(Set.copyOf(twice(read, key))).as("a hit again").hasSize(1));
    }

    private List<String> twice(UnaryOperator<String> read, String key) {
        return requests.call(() -> List.of(read.apply(key), read.apply(key)));
    }

    private <T> T bean(Class<T> type) {
        return beans.select(type).get();
    }

    @SuppressWarnings("BanSerializableRead") // It reads what it has just written, as a server does with a session.
    private static Basket serializedCopy(Basket basket) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(basket);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return (Basket) in.readObject();
        }
    }
}
