# Advanced Cluster Management: the hub, its managed clusters, their agents and policies.
version: 2
product: Advanced Cluster Management
kinds:
  - group: cluster.open-cluster-management.io
    kind: ManagedCluster
    upstream: open-cluster-management-io/api:cluster/v1/types.go
    health:
      # A cluster that the hub does not accept cannot renew its lease.
      - when: spec.hubAcceptsClient == false
        state: 'off'
      - when: conditions.ManagedClusterConditionAvailable.status in ['Unknown', 'False'] && conditions.ManagedClusterConditionClockSynced.status == 'False'
        state: failing
        reason: [conditions.ManagedClusterConditionClockSynced, conditions.ManagedClusterConditionAvailable]
      - when: conditions.ManagedClusterConditionAvailable.status in ['Unknown', 'False']
        state: failing
        reason: [conditions.ManagedClusterConditionAvailable]
      - when: conditions.ManagedClusterConditionClockSynced.status == 'False'
        state: warning
        reason: [conditions.ManagedClusterConditionClockSynced]
        remedy: Compare the time on the hub's nodes with that on the managed cluster's.
      - when: conditions.ManagedClusterConditionAvailable.status == 'True'
        state: healthy
    remedy: Check that the managed cluster is running and can reach the hub's API. Its Klusterlet and the logs of its agent, both on that cluster, give the reason.
    commands:
      - {run: 'oc describe managedcluster {name}', purpose: Read its conditions}
      - {run: 'oc -n {name} get lease managed-cluster-lease -o yaml', purpose: See when its agent last reported}
    columns:
      - {name: Hub Accepted, value: spec.hubAcceptsClient}
      - {name: Joined, value: conditions.ManagedClusterJoined.status}
      - {name: Available, value: conditions.ManagedClusterConditionAvailable.status}
    samples:
      - {state: failing, object: {status: {conditions: [{type: ManagedClusterConditionAvailable, status: Unknown, message: no lease}]}}}
      - {state: 'off', object: {spec: {hubAcceptsClient: false}, status: {conditions: [{type: ManagedClusterConditionAvailable, status: Unknown}]}}}
      - {state: healthy, object: {status: {conditions: [{type: ManagedClusterConditionAvailable, status: 'True'}]}}}

  - group: addon.open-cluster-management.io
    kind: ManagedClusterAddOn
    upstream: open-cluster-management-io/api:addon/v1alpha1/types_managedclusteraddon.go
    health:
      - when: conditions.Degraded.status == 'True' && conditions.Available.status in ['Unknown', 'False']
        state: failing
        reason: [conditions.Degraded, conditions.Available]
      - when: conditions.Available.status in ['Unknown', 'False']
        state: failing
        reason: [conditions.Available]
      - when: conditions.Degraded.status == 'True'
        state: warning
        reason: [conditions.Degraded]
      - when: conditions.Available.status == 'True'
        state: healthy
    remedy: The namespace is the name of the managed cluster. If that cluster is available, read the add-on's ManifestWorks on the hub, then the logs of its agent on the cluster.
    commands:
      - {run: 'oc -n {namespace} describe managedclusteraddon {name}', purpose: Read its conditions}
      - {run: 'oc -n {namespace} get manifestwork', purpose: List what the hub sends to the cluster}
    links:
      - needs: {group: cluster.open-cluster-management.io, kind: ManagedCluster}
        name: metadata.namespace
        namespace: "''"
    columns:
      - {name: Available, value: conditions.Available.status}
      - {name: Degraded, value: conditions.Degraded.status}
    samples:
      - {state: failing, object: {status: {conditions: [{type: Available, status: Unknown, message: no report}]}}}
      - {state: healthy, object: {status: {conditions: [{type: Available, status: 'True'}]}}}

  - group: operator.open-cluster-management.io
    kind: MultiClusterHub
    upstream: stolostron/multiclusterhub-operator:api/v1/multiclusterhub_types.go
    health:
      - when: status.phase == 'Paused'
        state: 'off'
      - when: status.phase == 'Error'
        state: failing
        reason: [conditions.Progressing, conditions.Complete, status.phase]
      - when: status.phase in ['Pending', 'UpdatingBlocked']
        state: warning
        reason: [status.conditions.*.message, status.phase]
      - when: status.phase in ['Installing', 'Updating', 'Uninstalling']
        state: progressing
      - when: status.phase == 'Running'
        state: healthy
    remedy: Find the component that is not ready in status.components, and read its pods. The hub operator's log has the errors of an install or update.
    commands:
      - {run: 'oc -n {namespace} get multiclusterhub {name} -o yaml', purpose: Read the state of each component}
    columns:
      - {name: Status, value: status.phase}
      - {name: Version, value: status.currentVersion}
    samples:
      - {state: failing, object: {status: {phase: Error}}}
      - {state: healthy, object: {status: {phase: Running}}}

  - group: multicluster.openshift.io
    kind: MultiClusterEngine
    upstream: stolostron/backplane-operator:api/v1/multiclusterengine_types.go
    health:
      - when: status.phase == 'Paused'
        state: 'off'
      - when: status.phase == 'Error'
        state: failing
        reason: [conditions.ComponentFailure, conditions.Failure, conditions.Progressing, status.phase]
      - when: conditions.ComponentFailure.status == 'True'
        state: warning
        reason: [conditions.ComponentFailure]
      - when: status.phase in ['Progressing', 'Updating', 'Uninstalling']
        state: progressing
      - when: status.phase == 'Available'
        state: healthy
    remedy: Find the component that is not ready in status.components, and read its pods and the engine operator's log.
    commands:
      - {run: 'oc get multiclusterengine {name} -o yaml', purpose: Read the state of each component}
    columns:
      - {name: Status, value: status.phase}
      - {name: Version, value: status.currentVersion}
    samples:
      - {state: failing, object: {status: {phase: Error}}}
      - {state: healthy, object: {status: {phase: Available}}}

  - group: work.open-cluster-management.io
    kind: ManifestWork
    upstream: open-cluster-management-io/api:work/v1/types.go
    health:
      - when: conditions.Complete.status == 'True'
        state: healthy
      - when: conditions.Applied.status == 'False'
        state: failing
        reason: [conditions.Applied]
      - when: conditions.Degraded.status == 'True'
        state: warning
        reason: [conditions.Degraded]
      - when: conditions.Available.status in ['Unknown', 'False']
        state: warning
        reason: [conditions.Available]
      - when: conditions.Applied.status == 'True'
        state: healthy
    remedy: Its status has conditions for each manifest. Find the one that the managed cluster did not apply, and read its message.
    commands:
      - {run: 'oc -n {namespace} describe manifestwork {name}', purpose: Read the result of each manifest}
    links:
      - needs: {group: cluster.open-cluster-management.io, kind: ManagedCluster}
        name: metadata.namespace
        namespace: "''"
    columns:
      - {name: Applied, value: conditions.Applied.status}
      - {name: Available, value: conditions.Available.status}
    samples:
      - {state: failing, object: {status: {conditions: [{type: Applied, status: 'False', message: refused}]}}}
      - {state: healthy, object: {status: {conditions: [{type: Applied, status: 'True'}]}}}

  - group: operator.open-cluster-management.io
    kind: Klusterlet
    upstream: open-cluster-management-io/api:operator/v1/types_klusterlet.go
    health:
      - when: conditions.Applied.status == 'False'
        state: failing
        reason: [conditions.Applied]
      - when: conditions.HubConnectionDegraded.status == 'True'
        state: failing
        reason: [conditions.HubConnectionDegraded]
        remedy: The agent has no access to the hub. The message tells a network or certificate error from missing or refused credentials.
      - when: conditions.Available.status == 'False'
        state: failing
        reason: [conditions.Available]
      - when: conditions.RegistrationDesiredDegraded.status == 'True'
        state: warning
        reason: [conditions.RegistrationDesiredDegraded]
      - when: conditions.Available.status == 'True'
        state: healthy
    remedy: Read the pods of the agent and of the klusterlet operator on this cluster, and their logs.
    commands:
      - {run: 'oc describe klusterlet {name}', purpose: Read its conditions}
    columns:
      - {name: Available, value: conditions.Available.status}
      - {name: Hub Connection Degraded, value: conditions.HubConnectionDegraded.status}
    samples:
      - {state: failing, object: {status: {conditions: [{type: HubConnectionDegraded, status: 'True', message: timed out}]}}}
      - {state: healthy, object: {status: {conditions: [{type: Available, status: 'True'}]}}}

  - group: policy.open-cluster-management.io
    kind: Policy
    upstream: open-cluster-management-io/governance-policy-propagator:api/v1/policy_types.go
    health:
      - when: spec.disabled == true
        state: 'off'
      - when: status.compliant == 'NonCompliant'
        state: warning
        reason: [status.compliant]
      - when: status.compliant == 'Pending'
        state: progressing
      - when: status.compliant == 'Compliant'
        state: healthy
    remedy: A root policy lists each cluster's compliance in status.status. The copy in a cluster's namespace has the violations in status.details.
    commands:
      - {run: 'oc -n {namespace} get policies.policy.open-cluster-management.io {name} -o yaml', purpose: Find the clusters or templates in violation}
    columns:
      - {name: Remediation action, value: spec.remediationAction}
      - {name: Compliance state, value: status.compliant}
    samples:
      - {state: warning, object: {status: {compliant: NonCompliant}}}
      - {state: healthy, object: {status: {compliant: Compliant}}}
alerts:
  - name: CriticalPolicyReport
    meaning: A managed cluster's policy report has held a result of critical severity for a minute.
    check: Take the policy and the cluster from the alert's labels, and read that result in the cluster's policy report on the hub.
signatures:
  - id: acm-lease-stopped
    pattern: 'Registration agent stopped updating its lease'
    depth: failure
    title: A managed cluster no longer reports to the hub
    meaning: The hub saw no renewal for five lease periods, which is five minutes by default. The cluster may be down, cut off from the hub, or without a working agent.
    remedy: Check that the cluster is running, then read its Klusterlet's conditions and its agent's log.
    commands:
      - {run: oc get managedclusters, purpose: See whether one cluster is affected or all}
    upstream: open-cluster-management-io/ocm:pkg/registration/hub/lease/controller.go
    sample: 'Registration agent stopped updating its lease.'
    near_miss: 'Registration agent is updating its lease.'

  - id: acm-clock-out-of-sync
    pattern: 'The clock of hub and agent is out of sync'
    depth: cause
    title: A managed cluster's clock differs from the hub's
    meaning: The time in the agent's lease is at least five lease periods from the hub's, so a running cluster can show as Unknown.
    outranks: [acm-lease-stopped]
    remedy: Check time synchronisation on the nodes of both clusters.
    commands:
      - {run: oc get lease -A --field-selector metadata.name=managed-cluster-lease -o yaml, purpose: Compare each renewal time with the hub's clock}
    upstream: open-cluster-management-io/ocm:pkg/registration/hub/lease/clocksynccontroller.go
    sample: 'The clock of hub and agent is out of sync.'
    near_miss: 'The clock of the managed cluster is synced with the hub.'
