version: 1
signatures:
  - id: dns-apps-record-missing
    pattern: 'dial tcp: lookup (?<host>(?:oauth-openshift|console-openshift-console|canary-openshift-ingress-canary)\.[A-Za-z0-9.-]+)(?: on \S+)?: no such host'
    depth: cause
    transient: true
    title: The wildcard record for routes does not resolve
    meaning: The resolvers that the nodes use have no *.apps record. On a cloud the ingress operator creates it late in the install; elsewhere you create it.
    outranks: [dns-no-such-host, operators-oauth-route-unreachable, operators-console-route-unhealthy, operators-ingress-canary-failing]
    remedy: Add a wildcard record for the apps domain that points at the ingress load balancer or VIP, on the DNS servers that the nodes use.
    risk: The wildcard answers for every name under the apps domain, and resolvers cache a wrong address for its TTL after you correct it.
    commands:
      - run: dig +short {host}
        purpose: 'On the node: test the record'
      - run: oc get ingress.config cluster -o jsonpath='{.spec.domain}'
        purpose: Read the domain that needs the record
    upstream: golang/go:src/net/net.go
    sample: 'OAuthServerRouteEndpointAccessibleControllerAvailable: Get "https://oauth-openshift.apps.example.com/healthz": dial tcp: lookup oauth-openshift.apps.example.com on 172.30.0.10:53: no such host'
    near_miss: 'Get "https://oauth-openshift.apps.example.com/healthz": dial tcp 192.0.2.5:443: connect: connection refused'

  - id: dns-no-such-host
    pattern: '\blookup (?<host>[A-Za-z0-9][A-Za-z0-9._-]*)(?: on \S+)?: no such host'
    depth: failure
    transient: true
    title: The name {host} does not resolve
    meaning: The resolver answered that the name does not exist. The record is missing, the name is mistyped, or the cluster is disconnected and the name is public.
    remedy: Correct the name or add the record. For a name that ends in .svc, check that the Service exists.
    risk: Resolvers cache a wrong record for its TTL after you correct it.
    commands:
      - run: dig {host}
        purpose: 'On the node: test the name'
      - run: cat /etc/resolv.conf
        purpose: 'On the node: see which resolvers it uses'
    upstream: golang/go:src/net/net.go
    sample: 'Get "https://vault.example.com/v1/sys": dial tcp: lookup vault.example.com on 192.0.2.53:53: no such host'
    near_miss: 'dial tcp: lookup vault.example.com: operation was canceled'

  - id: dns-server-misbehaving
    pattern: 'dial tcp: lookup (?<host>[A-Za-z0-9][A-Za-z0-9._-]*) on \S+: server misbehaving'
    depth: failure
    transient: true
    title: The resolver returns an error for {host}
    meaning: The query got SERVFAIL or REFUSED. When the address in the line is the cluster DNS service, the error usually comes from the upstream server behind CoreDNS.
    outranks: [operators-oauth-route-unreachable, operators-console-route-unhealthy, operators-ingress-canary-failing]
    remedy: Query each upstream server directly, and fix or remove the one that fails or refuses recursion.
    risk: Names that only the removed server knows stop resolving until you add it back.
    commands:
      - run: dig {host}
        purpose: 'On the node: read the status of the answer'
      - run: oc -n openshift-dns logs -l dns.operator.openshift.io/daemonset-dns=default -c dns --tail=30
        purpose: See which upstream fails
    upstream: golang/go:src/net/dnsclient_unix.go
    sample: 'Get "https://oauth-openshift.apps.example.com/healthz": dial tcp: lookup oauth-openshift.apps.example.com on 172.30.0.10:53: server misbehaving'
    near_miss: 'dial tcp: lookup quay.io on 192.0.2.53:53: no such host'

  - id: dns-resolver-unreachable
    pattern: 'dial tcp: lookup \S+ on (?<server>[0-9a-f.:\[\]]+:53): .*(?:i/o timeout|connection refused|no route to host|network is unreachable)'
    depth: failure
    transient: true
    title: The DNS server at {server} does not answer
    meaning: If this is the cluster DNS service, CoreDNS or the pod network is down. If it is [::1]:53, the host has no nameserver configured. Otherwise the server is down or filtered.
    remedy: Fix the resolver or the path to it. A NetworkPolicy must allow egress to openshift-dns on port 5353 over UDP and TCP, which is where CoreDNS listens.
    risk: A first egress NetworkPolicy denies all other egress from the pods it selects, so add the DNS rule to the existing one and remove it to go back.
    commands:
      - run: oc -n openshift-dns get pods -o wide
        purpose: Check the CoreDNS pods
      - run: cat /etc/resolv.conf
        purpose: 'On the node: see which resolvers it uses'
    upstream: golang/go:src/net/net.go
    sample: 'dial tcp: lookup quay.io on 192.0.2.53:53: read udp 192.0.2.10:41234->192.0.2.53:53: i/o timeout'
    near_miss: 'dial tcp 192.0.2.53:443: i/o timeout'

  - id: dns-upstream-unreachable
    pattern: 'plugin/errors: \d+ \S+ \w+: (?:read|dial) (?:udp|tcp) (?:\S+->)?(?<server>[0-9a-f.:\[\]]+): .*(?:i/o timeout|connection refused|no route to host)'
    depth: cause
    transient: true
    title: CoreDNS gets no answer from the upstream server {server}
    meaning: CoreDNS forwards names outside the cluster to the resolvers of the node or to configured forwarders. This one is down, filtered, or not reachable from the pod network.
    outranks: [dns-server-misbehaving]
    remedy: Allow port 53 over UDP and TCP from every node to that server, or fix it. To remove it, change the DNS operator resource or the nodes' DHCP or NetworkManager settings, because edits to the Corefile and resolv.conf are overwritten.
    risk: Names that only the removed server knows stop resolving until you add it back.
    commands:
      - run: oc get dns.operator default -o yaml
        purpose: Read the forwarders and the status
      - run: cat /etc/resolv.conf
        purpose: 'On the node: see which resolvers it uses'
    upstream: coredns/coredns:plugin/errors/errors.go
    sample: '[ERROR] plugin/errors: 2 quay.io. A: read udp 192.0.2.21:41234->192.0.2.53:53: i/o timeout'
    near_miss: '[INFO] 192.0.2.21:41234 - 4242 "A IN quay.io. udp 25 false 512" NOERROR qr,rd,ra 48 0.002s'

  - id: dns-config-rejected
    pattern: 'Corefile changed but reload failed: '
    depth: cause
    title: CoreDNS rejects its new configuration
    meaning: The Corefile does not load, usually after a change to the forwarders. Running pods keep the old configuration, and restarted ones will fail.
    remedy: Correct the setting that the line names in the DNS operator resource, and do not restart the DNS pods before that. The operator overwrites edits to the dns-default ConfigMap.
    risk: Every CoreDNS pod loads the change, so a wrong forwarder breaks its zone across the cluster until you revert it.
    commands:
      - run: oc get dns.operator default -o yaml
        purpose: Read the forwarders and the status
      - run: oc -n openshift-dns get configmap dns-default -o yaml
        purpose: Read the generated Corefile
    upstream: coredns/coredns:plugin/reload/reload.go
    sample: '[ERROR] plugin/reload: Corefile changed but reload failed: starting with listener file descriptors: plugin/forward: not an IP address or file: "ns1.example.com"'
    near_miss: '[INFO] Reloading complete'

  - id: dns-pods-unavailable
    pattern: 'No DNS pods are (?:available|desired)|Too many DNS pods are unavailable|DNS "default" is unavailable'
    depth: failure
    transient: true
    title: Cluster DNS pods are unavailable
    meaning: Too few dns-default pods are ready. Their nodes or the pod network are down, or the node placement matches no node.
    outranks: [dns-resolver-unreachable]
    remedy: Check the nodes and the network operator, then spec.nodePlacement of the DNS resource.
    commands:
      - run: oc -n openshift-dns get pods -o wide
        purpose: Check the CoreDNS pods
      - run: oc get dns.operator default -o yaml
        purpose: Read the forwarders and the status
    upstream: openshift/cluster-dns-operator:pkg/operator/controller/dns_status.go
    sample: 'DNS default is degraded: No DNS pods are available.'
    near_miss: 'DNS "default" is available.'
