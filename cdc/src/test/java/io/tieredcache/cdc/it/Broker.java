package io.tieredcache.cdc.it;

import io.tieredcache.cdc.ChangeEvents;
import io.tieredcache.cdc.JmsMessages;
import io.tieredcache.fixtures.Loopback;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;

/** ActiveMQ Artemis on the loopback address, with one queue. */
final class Broker implements AutoCloseable {
    static final String NAME = "evictions";
    static final Queue QUEUE = new ActiveMQQueue(NAME);

    final String url = "tcp://" + Loopback.HOST + ":" + Loopback.freePort();

    /** For each delivery that a listener has begun, which attempt it was. */
    final List<Integer> deliveries = new CopyOnWriteArrayList<>();

    private final EmbeddedActiveMQ server = new EmbeddedActiveMQ();
    private final ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(url);

    Broker(Path directory) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .setPersistenceEnabled(false)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("loopback", url)
                .addAddressSetting(
                        "#", new AddressSettings().setMaxDeliveryAttempts(-1).setRedeliveryDelay(50))
                .addQueueConfiguration(QueueConfiguration.of(NAME).setRoutingType(RoutingType.ANYCAST));
        configuration.setBrokerInstance(directory.toFile());
        server.setConfiguration(configuration).start();
    }

    void send(Function<JMSContext, Message> message) {
        try (JMSContext context = factory.createContext()) {
            context.createProducer().send(QUEUE, message.apply(context));
        }
    }

    void send(String text) {
        send(context -> context.createTextMessage(text));
    }

    /** Does what a message-driven bean does: returning acknowledges, and throwing has the message delivered again. */
    JMSContext listen(ChangeEvents events) {
        JMSContext context = factory.createContext();
        context.createConsumer(QUEUE).setMessageListener(message -> {
            try {
                deliveries.add(message.getIntProperty("JMSXDeliveryCount"));
            } catch (JMSException e) {
                throw new IllegalStateException(e);
            }
            JmsMessages.apply(events, message);
        });
        return context;
    }

    /** Those that have not been acknowledged. */
    long messages() {
        return server.getActiveMQServer().locateQueue(NAME).getMessageCount();
    }

    void awaitEmpty() {
        Nodes.soon().until(() -> messages() == 0);
    }

    @Override
    public void close() throws Exception {
        factory.close();
        server.stop();
    }
}
