version: 1
signatures:
  - id: cluster-noise-update-conflict
    pattern: 'Operation cannot be fulfilled on \S+ \\*"[^"]*": the object has been modified'
    depth: noise
    title: A controller lost a write race
    meaning: Two writers changed one object at once. The loser reads it again and retries.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/apiserver/pkg/registry/generic/registry/store.go
    sample: 'E0312 10:00:00.000000       1 base_controller.go:266] StatusSyncer_dns reconciliation failed: Operation cannot be fulfilled on clusteroperators.config.openshift.io "dns": the object has been modified; please apply your changes to the latest version and try again'
    near_miss: 'failed: Operation cannot be fulfilled on namespaces "store": The system is ensuring all content is removed from this namespace.'

  - id: cluster-noise-synthetic-requeue
    pattern: 'reconciliation failed: synthetic requeue request'
    depth: noise
    title: A controller asked to run again
    meaning: library-go controllers return this error on purpose to schedule another sync.
    upstream: openshift/library-go:pkg/controller/factory/base_controller.go
    sample: 'E0312 10:00:00.000000       1 base_controller.go:271] "Unhandled Error" err="TargetConfigController reconciliation failed: synthetic requeue request"'
    near_miss: 'TargetConfigController reconciliation failed: secret "serving-cert" not found'

  - id: cluster-noise-watch-too-old
    pattern: 'ended with: (?:too old resource version|very short watch)'
    depth: noise
    title: A watch expired
    meaning: The client lists the objects again and opens a new watch.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/client-go/tools/cache/reflector.go
    sample: 'W0312 10:00:00.000000       1 reflector.go:302] factory.go:134: watch of *v1.Pod ended with: too old resource version: 100 (200)'
    near_miss: 'Failed to watch *v1.Pod: failed to list *v1.Pod: Unauthorized'

  - id: cluster-noise-watch-stream-reset
    pattern: 'unable to decode an event from the watch stream: stream error: stream ID \d+; INTERNAL_ERROR'
    depth: noise
    title: The server closed a watch
    meaning: An API server ended the stream, as it does when it restarts. The client reconnects.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/apimachinery/pkg/watch/streamwatcher.go
    sample: 'W0312 10:00:00.000000       1 reflector.go:436] factory.go:134: watch of *v1.Route ended with: an error on the server ("unable to decode an event from the watch stream: stream error: stream ID 35; INTERNAL_ERROR") has prevented the request from succeeding'
    near_miss: 'unable to decode an event from the watch stream: http2: client connection lost'

  - id: cluster-noise-in-cluster-config
    pattern: 'Neither --kubeconfig nor --master was specified'
    depth: noise
    title: A client uses its service account
    meaning: This is how a pod normally connects to the API, despite the warning that it might not work.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/client-go/tools/clientcmd/client_config.go
    sample: 'W0312 10:00:00.000000       1 client_config.go:659] Neither --kubeconfig nor --master was specified.  Using the inClusterConfig.  This might not work.'
    near_miss: 'error creating inClusterConfig, falling back to default config: open token: no such file or directory'

  - id: cluster-noise-client-throttling
    pattern: 'due to client-side throttling, not priority and fairness|Waited before sending request.*client-side throttling'
    depth: noise
    title: A client paced its own requests
    meaning: The rate limiter of the client delayed a request. It says nothing about the load on the API server.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/client-go/rest/request.go
    sample: 'I0312 10:00:00.000000       1 request.go:700] Waited for 1.19s due to client-side throttling, not priority and fairness, request: GET:https://192.0.2.1:443/api/v1/pods'
    near_miss: 'client rate limiter Wait returned an error: context deadline exceeded'

  - id: cluster-noise-lock-release-empty
    pattern: 'Failed to release lock: resource name may not be empty'
    depth: noise
    title: A stopping process did not release its lock
    meaning: The process was already shutting down. The lock expires by itself.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/client-go/tools/leaderelection/leaderelection.go
    sample: 'E0312 10:00:00.000000       1 leaderelection.go:301] Failed to release lock: resource name may not be empty'
    near_miss: 'failed to renew lease store/lock: timed out waiting for the condition'

  - id: cluster-noise-insecure-cipher
    pattern: 'Use of insecure cipher ''\w+'' detected'
    depth: noise
    title: A server lists an old cipher
    meaning: The cipher is in the configured TLS list. The warning appears at each start and stops nothing.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/apiserver/pkg/server/secure_serving.go
    sample: 'W0312 10:00:00.000000       1 secure_serving.go:69] Use of insecure cipher ''TLS_RSA_WITH_AES_256_CBC_SHA'' detected.'
    near_miss: 'tls: no cipher suite supported by both client and server'

  - id: cluster-noise-self-signed-serving
    pattern: 'Using insecure, self-signed certificates'
    depth: noise
    title: An operator made a temporary serving certificate
    meaning: It has no service-ca certificate for its metrics port, and restarts if one arrives.
    upstream: openshift/library-go:pkg/controller/controllercmd/cmd.go
    sample: 'W0312 10:00:00.000000       1 cmd.go:254] Using insecure, self-signed certificates'
    near_miss: 'x509: certificate signed by unknown authority'

  - id: cluster-noise-owner-reference
    pattern: 'unable to get owner reference \(falling back to namespace\)'
    depth: noise
    title: An operator could not look up its own pod
    meaning: It attaches its events to the namespace instead and carries on.
    upstream: openshift/library-go:pkg/controller/controllercmd/builder.go
    sample: 'W0312 10:00:00.000000       1 builder.go:209] unable to get owner reference (falling back to namespace): pods "operator-0" not found'
    near_miss: 'unable to load configmap based request-header-client-ca-file: Unauthorized'

  - id: cluster-noise-topology-default
    pattern: 'unable to get control plane topology, using HA cluster values for leader election'
    depth: noise
    title: An operator uses default leader election timings
    meaning: It could not read the Infrastructure resource at startup, and the defaults are safe.
    upstream: openshift/library-go:pkg/controller/controllercmd/builder.go
    sample: 'W0312 10:00:00.000000       1 builder.go:358] unable to get control plane topology, using HA cluster values for leader election: infrastructures.config.openshift.io "cluster" is forbidden'
    near_miss: 'leader election lost'

  - id: cluster-noise-condition-field-missing
    pattern: 'is missing; this will eventually be fatal'
    depth: noise
    title: A condition has no reason or message
    meaning: This is a reminder to the developers of the operator. The status is still written.
    # On branch release-4.18.
    upstream: openshift/library-go:pkg/operator/genericoperatorclient/dynamic_operator_client.go
    sample: 'W0312 10:00:00.000000       1 dynamic_operator_client.go:355] .status.conditions["RevisionControllerDegraded"].message is missing; this will eventually be fatal'
    near_miss: 'fatal error: concurrent map writes'

  - id: cluster-noise-api-deprecated
    pattern: 'is deprecated in v1\.\d+\+, unavailable in v1\.\d+\+'
    depth: noise
    title: A client uses a deprecated API
    meaning: The request succeeded. The warning matters only before updating to the release that removes the API.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/apiserver/pkg/endpoints/deprecation/deprecation.go
    sample: 'W0312 10:00:00.000000       1 warnings.go:70] policy/v1beta1 PodDisruptionBudget is deprecated in v1.21+, unavailable in v1.25+; use policy/v1 PodDisruptionBudget'
    near_miss: 'no matches for kind "PodDisruptionBudget" in version "policy/v1beta1"'

  - id: cluster-noise-master-label
    pattern: 'node-role\.kubernetes\.io/master\]: use "node-role\.kubernetes\.io/control-plane" instead'
    depth: noise
    title: A workload selects the master label
    meaning: OpenShift still sets this label, and the request succeeded.
    upstream: kubernetes/kubernetes:pkg/api/node/util.go
    sample: 'W0312 10:00:00.000000       1 warnings.go:70] spec.template.spec.nodeSelector[node-role.kubernetes.io/master]: use "node-role.kubernetes.io/control-plane" instead'
    near_miss: '3 node(s) had untolerated taint {node-role.kubernetes.io/master: }'

  - id: cluster-noise-pod-security-warning
    pattern: 'Warning: would violate PodSecurity "|warnings\.go:\d+\] would violate PodSecurity "'
    depth: noise
    title: A pod would fail a stricter Pod Security level
    meaning: The namespace only warns at this level, so Pod Security admitted the request.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/pod-security-admission/admission/admission.go
    sample: 'W0312 10:00:00.000000       1 warnings.go:70] would violate PodSecurity "restricted:latest": allowPrivilegeEscalation != false'
    near_miss: 'pods "cart-0" is forbidden: violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false'

  - id: cluster-noise-feature-gate-unknown
    pattern: 'feature_gate\.go:\d+\] unrecognized feature gate: '
    depth: noise
    title: A component ignores a feature gate
    meaning: OpenShift passes its whole list of gates to components that know only the Kubernetes ones.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/component-base/featuregate/feature_gate.go
    sample: 'W0312 10:00:00.000000       1 feature_gate.go:330] unrecognized feature gate: ExampleGate'
    near_miss: 'Error: invalid argument "ExampleGate=true" for "--feature-gates" flag: unrecognized feature gate: ExampleGate'

  - id: cluster-noise-feature-gate-settled
    pattern: 'Setting (?:GA|deprecated) feature gate \w+=(?:true|false)\. It will be removed'
    depth: noise
    title: A settled feature gate is still set
    meaning: The release sets the gate itself, and the value is accepted.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/component-base/featuregate/feature_gate.go
    sample: 'W0312 10:00:00.000000       1 feature_gate.go:236] Setting GA feature gate ExampleGate=true. It will be removed in a future release.'
    near_miss: 'cannot set feature gate ExampleGate to false, feature is locked to true'

  - id: cluster-noise-quota-non-meta
    pattern: 'ClusterQuotaAdmission received non-meta object'
    depth: noise
    title: Cluster quota skipped an object type
    meaning: The admission plugin logs this for custom resources. The request goes on.
    # On branch release-4.8.
    upstream: openshift/apiserver-library-go:pkg/admission/quota/clusterresourcequota/admission.go
    sample: 'W0312 10:00:00.000000       1 admission.go:98] ClusterQuotaAdmission received non-meta object *unstructured.Unstructured'
    near_miss: 'exceeded quota: compute, requested: pods=1, used: pods=4, limited: pods=4'

  - id: cluster-noise-api-without-resources
    pattern: 'Skipping API \S+ because it has no resources'
    depth: noise
    title: An API version is switched off
    meaning: The API server lists the disabled versions at each start.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/apiserver/pkg/server/genericapiserver.go
    sample: 'W0312 10:00:00.000000       1 genericapiserver.go:765] Skipping API batch/v1beta1 because it has no resources.'
    near_miss: 'the server could not find the requested resource'

  - id: cluster-noise-managed-fields
    pattern: '\[SHOULD NOT HAPPEN\] failed to update managedFields'
    depth: noise
    title: The API server could not track field owners
    meaning: The write itself succeeds, without an update to managedFields.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/apimachinery/pkg/util/managedfields/internal/fieldmanager.go
    sample: 'E0312 10:00:00.000000       1 fieldmanager.go:155] "[SHOULD NOT HAPPEN] failed to update managedFields" err="failed to convert new object" versionKind="/, Kind="'
    near_miss: 'Apply failed with 1 conflict: conflict with "kubectl": .spec.replicas'

  - id: cluster-noise-client-went-away
    pattern: 'apiserver received an error that is not an metav1\.Status: .*context canceled|apiserver was unable to write a (?:fallback )?JSON response: (?:client disconnected|http2: stream closed)'
    depth: noise
    title: A client left before its answer
    meaning: The caller cancelled the request or closed the connection.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/apiserver/pkg/endpoints/handlers/responsewriters/status.go
    sample: 'E0312 10:00:00.000000       1 status.go:71] apiserver received an error that is not an metav1.Status: &errors.errorString{s:"context canceled"}: context canceled'
    near_miss: 'apiserver received an error that is not an metav1.Status: rpctypes.EtcdError{code:0xe, desc:"etcdserver: request timed out"}'

  - id: cluster-noise-superfluous-header
    pattern: 'http: superfluous response\.WriteHeader call'
    depth: noise
    title: A handler set its status twice
    meaning: Go ignores the second call.
    upstream: golang/go:src/net/http/server.go
    sample: '2025/03/12 10:00:00 http: superfluous response.WriteHeader call from example.com/server.handle (server.go:42)'
    near_miss: 'http: panic serving 192.0.2.7:4242: runtime error'

  - id: cluster-noise-probe-closed-connection
    pattern: 'http: TLS handshake error from \S+ (?:EOF|(?:read|write) tcp \S+ (?:read|write): connection reset by peer)'
    depth: noise
    title: A client closed its connection during the handshake
    meaning: TCP health checks from load balancers and probes connect and hang up at once.
    upstream: golang/go:src/net/http/server.go
    sample: 'I0312 10:00:00.000000       1 log.go:245] http: TLS handshake error from 192.0.2.7:4242: EOF'
    near_miss: 'http: TLS handshake error from 192.0.2.7:4242: remote error: tls: bad certificate'

  - id: cluster-noise-grpc-dial-cancelled
    pattern: 'addrConn\.createTransport failed to connect to .*(?:authentication handshake failed: context canceled|operation was canceled)'
    depth: noise
    title: A gRPC client dropped a connection it no longer needed
    meaning: Short-lived etcd clients dial every member, and cancel the other dials when they are done.
    upstream: grpc/grpc-go:clientconn.go
    sample: 'WARNING: 2025/03/12 10:00:00 grpc: addrConn.createTransport failed to connect to {https://192.0.2.10:2379}. Err: connection error: desc = "transport: authentication handshake failed: context canceled". Reconnecting...'
    near_miss: 'grpc: addrConn.createTransport failed to connect to {https://192.0.2.10:2379}. Err: connection error: desc = "transport: Error while dialing dial tcp 192.0.2.10:2379: connect: connection refused"'

  - id: cluster-noise-endpoint-cache-stale
    pattern: 'EndpointSlice informer cache is out of date|endpoints informer cache is out of date'
    depth: noise
    title: An endpoint controller is ahead of its cache
    meaning: It retries when the cache has caught up with its own last write.
    upstream: kubernetes/kubernetes:pkg/controller/endpointslice/endpointslice_controller.go
    sample: 'W0312 10:00:00.000000       1 endpointslice_controller.go:305] Error syncing endpoint slices for service "store/cart", retrying. Error: EndpointSlice informer cache is out of date'
    near_miss: 'Error syncing endpoint slices for service "store/cart", retrying. Error: Unauthorized'

  - id: cluster-noise-attach-status-new-node
    pattern: 'Failed to update statusUpdateNeeded field in actual state of world'
    depth: noise
    title: The attach controller met a node with no volumes
    meaning: It has no record of a node until it manages volumes for it.
    upstream: kubernetes/kubernetes:pkg/controller/volume/attachdetach/cache/actual_state_of_world.go
    sample: 'W0312 10:00:00.000000       1 actual_state_of_world.go:506] Failed to update statusUpdateNeeded field in actual state of world: Failed to set statusUpdateNeeded to needed true, because nodeName="worker-0" does not exist'
    near_miss: 'AttachVolume.Attach failed for volume "pvc-1a2b"'

  - id: cluster-noise-logger-not-set
    pattern: 'log\.SetLogger\(\.\.\.\) was never called'
    depth: noise
    title: controller-runtime has no logger
    meaning: The stack trace that follows shows where it first tried to log. It is not a crash.
    upstream: kubernetes-sigs/controller-runtime:pkg/log/log.go
    sample: '[controller-runtime] log.SetLogger(...) was never called; logs will not be displayed.'
    near_miss: 'panic: runtime error: invalid memory address or nil pointer dereference'

  - id: cluster-noise-etcd-unknown-variable
    pattern: 'unrecognized environment variable(?: |","environment-variable":")ETCD_'
    depth: noise
    title: etcd ignores an environment variable
    meaning: The pod has variables that start with ETCD_ and are not etcd flags.
    upstream: etcd-io/etcd:pkg/flags/flag.go
    sample: '{"level":"warn","ts":"2025-03-12T10:00:00.000Z","msg":"unrecognized environment variable","environment-variable":"ETCD_PORT=tcp://192.0.2.4:2379"}'
    near_miss: 'conflicting environment variable is shadowed by corresponding command-line flag'

  - id: cluster-noise-etcd-simple-token
    pattern: 'simple token is not cryptographically signed'
    depth: noise
    title: etcd warns about a token type that is not in use
    meaning: OpenShift authenticates to etcd with client certificates.
    upstream: etcd-io/etcd:server/auth/store.go
    sample: '{"level":"warn","ts":"2025-03-12T10:00:00.000Z","msg":"simple token is not cryptographically signed"}'
    near_miss: 'etcdserver: invalid auth token'

  - id: cluster-noise-etcd-single-port
    pattern: 'Running http and grpc server on single port'
    depth: noise
    title: etcd serves HTTP and gRPC on one port
    meaning: The etcd operator configures it this way.
    upstream: etcd-io/etcd:server/embed/config.go
    sample: '{"level":"warn","ts":"2025-03-12T10:00:00.000Z","msg":"Running http and grpc server on single port. This is not recommended for production."}'
    near_miss: 'listen tcp 0.0.0.0:2379: bind: address already in use'

  - id: cluster-noise-etcd-directory-mode
    pattern: 'exist, but the permission is "[-drwx]+"\. The recommended permission is'
    depth: noise
    title: The etcd data directory is not mode 0700
    meaning: etcd mentions this at startup and goes on.
    upstream: etcd-io/etcd:client/pkg/fileutil/fileutil.go
    sample: 'check file permission: directory "/var/lib/etcd" exist, but the permission is "drwxr-xr-x". The recommended permission is "-rwx------" to prevent possible unprivileged access to the data'
    near_miss: 'cannot access data directory: open /var/lib/etcd/.touch: permission denied'

  - id: cluster-noise-etcd-slightly-slow
    pattern: 'apply request took too long","took":"[12]\d\d(?:\.\d+)?ms"'
    depth: noise
    title: An etcd request took a little over 100 ms
    meaning: Healthy clusters log a scattering of these. Requests of 300 ms or more are not treated as harmless.
    upstream: etcd-io/etcd:server/etcdserver/txn/util.go
    sample: '{"level":"warn","ts":"2025-03-12T10:00:00.000Z","msg":"apply request took too long","took":"121.42ms","expected-duration":"100ms","prefix":"read-only range "}'
    near_miss: '{"level":"warn","ts":"2025-03-12T10:00:00.000Z","msg":"apply request took too long","took":"4.21s","expected-duration":"100ms"}'

  - id: cluster-noise-etcd-cipher-skipped
    pattern: 'cipher is not supported for use with etcd'
    depth: noise
    title: The etcd operator skips a cipher
    meaning: The TLS profile lists ciphers that etcd cannot be given. The others are used.
    upstream: openshift/cluster-etcd-operator:pkg/tlshelpers/tlshelpers.go
    sample: 'W0312 10:00:00.000000       1 tlshelpers.go:100] cipher is not supported for use with etcd, skipping: "TLS_AES_128_GCM_SHA256"'
    near_miss: 'no supported cipherSuites found'

  - id: cluster-noise-coredns-import-glob
    pattern: 'No files matching import glob pattern'
    depth: noise
    title: CoreDNS has no extra configuration to import
    meaning: The Corefile imports optional files, and there are none.
    upstream: coredns/caddy:caddyfile/parse.go
    sample: '[WARNING] No files matching import glob pattern: custom/*.server'
    near_miss: 'Error during parsing: File to import not found: custom.server'

  - id: cluster-noise-nameserver-limit
    pattern: 'Nameserver limits (?:were )?exceeded'
    depth: noise
    title: A node lists more than three nameservers
    meaning: The kubelet gives pods the first three, which is all that a resolver uses.
    upstream: kubernetes/kubernetes:pkg/kubelet/network/dns/dns.go
    sample: 'E0312 10:00:00.000000       1 dns.go:153] "Nameserver limits exceeded" err="Nameserver limits were exceeded, some nameservers have been omitted, the applied nameserver line is: 192.0.2.1 192.0.2.2 192.0.2.3"'
    near_miss: 'plugin/forward: no nameservers found'
