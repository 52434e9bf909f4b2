# Hosted control planes (HyperShift): hosted clusters, their control planes and their node pools.
version: 2
product: Hosted control planes
kinds:
  - group: hypershift.openshift.io
    kind: HostedCluster
    upstream: openshift/hypershift:api/hypershift/v1beta1/hostedcluster_conditions.go
    health:
      - when: conditions.ValidConfiguration.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidConfiguration, conditions.Available]
      - when: conditions.SupportedHostedCluster.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.SupportedHostedCluster, conditions.Available]
      - when: conditions.ValidReleaseImage.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidReleaseImage, conditions.Available]
      - when: conditions.PlatformCredentialsFound.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.PlatformCredentialsFound, conditions.Available]
      - when: conditions.ValidOIDCConfiguration.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidOIDCConfiguration, conditions.Available]
      - when: conditions.ReconciliationSucceeded.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ReconciliationSucceeded, conditions.Available]
      - when: conditions.ValidHostedControlPlaneConfiguration.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidHostedControlPlaneConfiguration, conditions.Available]
      - when: conditions.ValidReleaseInfo.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidReleaseInfo, conditions.Available]
      - when: conditions.ValidAWSKMSConfig.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidAWSKMSConfig, conditions.Available]
      - when: conditions.ValidAzureKMSConfig.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidAzureKMSConfig, conditions.Available]
      - when: conditions.InfrastructureReady.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.InfrastructureReady, conditions.Available]
      - when: conditions.EtcdAvailable.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.EtcdAvailable, conditions.Available]
      - when: conditions.KubeAPIServerAvailable.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.KubeAPIServerAvailable, conditions.Available]
      - when: conditions.Available.status == 'False'
        state: failing
        reason: [conditions.Available]
      - when: conditions.ValidConfiguration.status == 'False'
        state: failing
        reason: [conditions.ValidConfiguration]
      - when: conditions.SupportedHostedCluster.status == 'False'
        state: failing
        reason: [conditions.SupportedHostedCluster]
      - when: conditions.ValidReleaseImage.status == 'False'
        state: failing
        reason: [conditions.ValidReleaseImage]
      - when: conditions.PlatformCredentialsFound.status == 'False'
        state: failing
        reason: [conditions.PlatformCredentialsFound]
      - when: conditions.ValidOIDCConfiguration.status == 'False'
        state: failing
        reason: [conditions.ValidOIDCConfiguration]
      - when: conditions.ReconciliationSucceeded.status == 'False'
        state: failing
        reason: [conditions.ReconciliationSucceeded]
      - when: conditions.ValidHostedControlPlaneConfiguration.status == 'False'
        state: failing
        reason: [conditions.ValidHostedControlPlaneConfiguration]
      - when: conditions.ValidReleaseInfo.status == 'False'
        state: failing
        reason: [conditions.ValidReleaseInfo]
      - when: conditions.ValidAWSKMSConfig.status == 'False'
        state: failing
        reason: [conditions.ValidAWSKMSConfig]
      - when: conditions.ValidAzureKMSConfig.status == 'False'
        state: failing
        reason: [conditions.ValidAzureKMSConfig]
      - when: conditions.InfrastructureReady.status == 'False'
        state: failing
        reason: [conditions.InfrastructureReady]
      - when: conditions.EtcdAvailable.status == 'False'
        state: failing
        reason: [conditions.EtcdAvailable]
      - when: conditions.KubeAPIServerAvailable.status == 'False'
        state: failing
        reason: [conditions.KubeAPIServerAvailable]
      - when: conditions.IgnitionEndpointAvailable.status == 'False'
        state: failing
        reason: [conditions.IgnitionEndpointAvailable]
      - when: conditions.Degraded.status == 'True'
        state: failing
        reason: [conditions.Degraded]
      - when: conditions.ValidAWSIdentityProvider.status == 'False'
        state: warning
        reason: [conditions.ValidAWSIdentityProvider]
      - when: conditions.ValidIDPConfiguration.status == 'False'
        state: warning
        reason: [conditions.ValidIDPConfiguration]
      - when: conditions.ExternalDNSReachable.status == 'False'
        state: warning
        reason: [conditions.ExternalDNSReachable]
      - when: conditions.ValidProxyConfiguration.status == 'False'
        state: warning
        reason: [conditions.ValidProxyConfiguration]
      - when: conditions.Progressing.status == 'True'
        state: progressing
        reason: [conditions.Progressing]
      - when: conditions.ClusterVersionSucceeding.status == 'False'
        state: warning
        reason: [conditions.ClusterVersionSucceeding]
      - when: conditions.Available.status == 'True'
        state: healthy
    remedy: For a configuration condition, compare the message with the spec. Otherwise check the pods and claims of its control-plane namespace, etcd first.
    commands:
      - run: oc -n {namespace} describe hostedcluster.hypershift.openshift.io {name}
        purpose: Read its conditions and events
      - run: oc -n {namespace}-{name} get hostedcontrolplane,deployment,statefulset,pvc,pods
        purpose: See its control plane
    links:
      # HyperShift turns dots in the name into hyphens. Standard CEL cannot, so a dotted name gets no links.
      - needs: {group: hypershift.openshift.io, kind: HostedControlPlane}
        namespace: "metadata.namespace + '-' + metadata.name"
      - needs: {group: apps, kind: Deployment}
        namespace: "metadata.namespace + '-' + metadata.name"
      - needs: {group: apps, kind: StatefulSet}
        namespace: "metadata.namespace + '-' + metadata.name"
      - needs: {group: '', kind: PersistentVolumeClaim}
        namespace: "metadata.namespace + '-' + metadata.name"
    columns:
      - {name: Available, value: conditions.Available.status}
      - {name: Progressing, value: conditions.Progressing.status}
    samples:
      - state: failing
        object: {status: {conditions: [{type: EtcdAvailable, status: 'False'}, {type: Available, status: 'False'}]}}
      - state: healthy
        object: {status: {conditions: [{type: EtcdAvailable, status: 'True'}, {type: Available, status: 'True'}]}}

  - group: hypershift.openshift.io
    kind: HostedControlPlane
    upstream: openshift/hypershift:api/hypershift/v1beta1/hosted_controlplane.go
    health:
      - when: conditions.ValidHostedControlPlaneConfiguration.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidHostedControlPlaneConfiguration, conditions.Available]
      - when: conditions.ValidReleaseInfo.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidReleaseInfo, conditions.Available]
      - when: conditions.ValidAWSKMSConfig.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidAWSKMSConfig, conditions.Available]
      - when: conditions.ValidAzureKMSConfig.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.ValidAzureKMSConfig, conditions.Available]
      - when: conditions.InfrastructureReady.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.InfrastructureReady, conditions.Available]
      - when: conditions.EtcdAvailable.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.EtcdAvailable, conditions.Available]
      - when: conditions.KubeAPIServerAvailable.status == 'False' && conditions.Available.status == 'False'
        state: failing
        reason: [conditions.KubeAPIServerAvailable, conditions.Available]
      - when: conditions.Available.status == 'False'
        state: failing
        reason: [conditions.Available]
      - when: conditions.ValidHostedControlPlaneConfiguration.status == 'False'
        state: failing
        reason: [conditions.ValidHostedControlPlaneConfiguration]
      - when: conditions.ValidReleaseInfo.status == 'False'
        state: failing
        reason: [conditions.ValidReleaseInfo]
      - when: conditions.ValidAWSKMSConfig.status == 'False'
        state: failing
        reason: [conditions.ValidAWSKMSConfig]
      - when: conditions.ValidAzureKMSConfig.status == 'False'
        state: failing
        reason: [conditions.ValidAzureKMSConfig]
      - when: conditions.InfrastructureReady.status == 'False'
        state: failing
        reason: [conditions.InfrastructureReady]
      - when: conditions.EtcdAvailable.status == 'False'
        state: failing
        reason: [conditions.EtcdAvailable]
      - when: conditions.KubeAPIServerAvailable.status == 'False'
        state: failing
        reason: [conditions.KubeAPIServerAvailable]
      - when: conditions.Degraded.status == 'True'
        state: failing
        reason: [conditions.Degraded]
      - when: conditions.ValidAWSIdentityProvider.status == 'False'
        state: warning
        reason: [conditions.ValidAWSIdentityProvider]
      - when: conditions.ValidIDPConfiguration.status == 'False'
        state: warning
        reason: [conditions.ValidIDPConfiguration]
      - when: conditions.ExternalDNSReachable.status == 'False'
        state: warning
        reason: [conditions.ExternalDNSReachable]
      - when: conditions.Available.status == 'True'
        state: healthy
    remedy: Check the pods and claims of its namespace, etcd first, then read the log of the control plane operator.
    commands:
      - run: oc -n {namespace} describe hostedcontrolplane.hypershift.openshift.io {name}
        purpose: Read its conditions and events
      - run: oc -n {namespace} get pods -o wide
        purpose: Find the pods that are not ready
    links:
      - needs: {group: apps, kind: Deployment}
      - needs: {group: apps, kind: StatefulSet}
      - needs: {group: '', kind: PersistentVolumeClaim}
    columns:
      - {name: Available, value: conditions.Available.status}
      - {name: Degraded, value: conditions.Degraded.status}
    samples:
      - state: failing
        object: {status: {conditions: [{type: EtcdAvailable, status: 'False'}, {type: Available, status: 'False'}]}}
      - state: healthy
        object: {status: {conditions: [{type: EtcdAvailable, status: 'True'}, {type: Available, status: 'True'}]}}

  - group: hypershift.openshift.io
    kind: NodePool
    upstream: openshift/hypershift:api/hypershift/v1beta1/nodepool_conditions.go
    health:
      - when: conditions.ValidReleaseImage.status == 'False'
        state: failing
        reason: [conditions.ValidReleaseImage]
      - when: conditions.ValidPlatformImage.status == 'False'
        state: failing
        reason: [conditions.ValidPlatformImage]
      - when: conditions.ValidMachineConfig.status == 'False'
        state: failing
        reason: [conditions.ValidMachineConfig]
      - when: conditions.ValidTuningConfig.status == 'False'
        state: failing
        reason: [conditions.ValidTuningConfig]
      - when: conditions.ValidMachineTemplate.status == 'False'
        state: failing
        reason: [conditions.ValidMachineTemplate]
      - when: conditions.UpdateManagementEnabled.status == 'False'
        state: failing
        reason: [conditions.UpdateManagementEnabled]
      - when: spec.replicas == 0
        state: 'off'
        reason: [spec.replicas]
      - when: conditions.ValidGeneratedPayload.status == 'False'
        state: failing
        reason: [conditions.ValidGeneratedPayload]
      - when: conditions.AWSSecurityGroupAvailable.status == 'False'
        state: failing
        reason: [conditions.AWSSecurityGroupAvailable]
      - when: conditions.UpdatingVersion.status == 'True' && status.replicas > 0
        state: progressing
        reason: [conditions.UpdatingVersion]
      - when: conditions.UpdatingConfig.status == 'True' && status.replicas > 0
        state: progressing
        reason: [conditions.UpdatingConfig]
      - when: conditions.UpdatingPlatformMachineTemplate.status == 'True' && status.replicas > 0
        state: progressing
        reason: [conditions.UpdatingPlatformMachineTemplate]
      - when: conditions.AllMachinesReady.status == 'False' && conditions.Ready.status == 'False'
        state: failing
        reason: [conditions.AllMachinesReady, conditions.Ready]
      - when: conditions.ReachedIgnitionEndpoint.status == 'False' && conditions.Ready.status == 'False'
        state: failing
        reason: [conditions.ReachedIgnitionEndpoint, conditions.Ready]
      - when: conditions.AllNodesHealthy.status == 'False' && conditions.Ready.status == 'False'
        state: failing
        reason: [conditions.AllNodesHealthy, conditions.Ready]
      - when: conditions.Ready.status == 'False'
        state: failing
        reason: [conditions.Ready]
      - when: conditions.ClusterNetworkCIDRConflict.status == 'True'
        state: warning
        reason: [conditions.ClusterNetworkCIDRConflict]
      - when: conditions.Ready.status == 'True'
        state: healthy
    remedy: Check that its HostedCluster is available, then read its machines in the control-plane namespace. Machines that never become nodes may be unable to reach the ignition endpoint.
    commands:
      - run: oc -n {namespace} describe nodepool.hypershift.openshift.io {name}
        purpose: Read its conditions and events
      - run: oc -n {namespace} get hostedcluster
        purpose: See whether its cluster is available
    links:
      - needs: {group: hypershift.openshift.io, kind: HostedCluster}
        name: "spec.clusterName"
    columns:
      - {name: Cluster, value: spec.clusterName}
      - {name: Desired nodes, value: spec.replicas}
      - {name: Current nodes, value: status.replicas}
    samples:
      - state: failing
        object: {status: {conditions: [{type: AllMachinesReady, status: 'False'}, {type: Ready, status: 'False'}]}}
      - state: healthy
        object: {status: {conditions: [{type: Ready, status: 'True'}, {type: AutoscalingEnabled, status: 'False'}]}}
      - state: 'off'
        object: {spec: {replicas: 0}, status: {conditions: [{type: Ready, status: 'False'}]}}

alerts: []

signatures:
  - id: hypershift-release-too-new
    pattern: 'the latest version supported is: "[^"]+"\. Attempting to use: "(?<version>[^"]+)"'
    depth: cause
    title: HyperShift refuses release {version} as too new
    meaning: The requested release is above the limit that the message gives.
    remedy: Choose a release within the limit. For a newer one, check the versions of the HyperShift operator and, for a node pool, of its control plane.
    risk: Changing the release image rolls out the control plane or the pool's nodes, and a minor update cannot be undone.
    commands:
      - run: oc get hostedcluster,nodepool -A
        purpose: See the versions and messages
    upstream: openshift/hypershift:support/supportedversion/version.go
    sample: 'the latest version supported is: "4.14.0". Attempting to use: "4.15.2"'
    near_miss: 'the latest version supported is: "4.14.0"'

  - id: hypershift-release-too-old
    pattern: 'the minimum version supported[^:]* is: "[^"]+"\. Attempting to use: "(?<version>[^"]+)"'
    depth: cause
    title: HyperShift refuses release {version} as too old
    meaning: The requested release is below the limit that the message gives.
    remedy: Choose a release at or above the limit.
    risk: Changing the release image rolls out the control plane or the pool's nodes, and a minor update cannot be undone.
    commands:
      - run: oc get hostedcluster,nodepool -A
        purpose: See the versions and messages
    upstream: openshift/hypershift:support/supportedversion/version.go
    sample: 'the minimum version supported is: "4.12.0". Attempting to use: "4.11.9"'
    near_miss: 'the minimum version supported is: "4.12.0"'

  - id: hypershift-minor-downgrade
    pattern: 'y-stream downgrade from "(?<current>[^"]+)" to "[^"]+" is not supported'
    depth: cause
    title: HyperShift refuses a downgrade from {current}
    meaning: The release image in the spec is of an earlier minor version than the one that runs.
    remedy: Set the release image back to the version that runs.
    risk: Changing the release image rolls out the control plane or the pool's nodes, and a minor update cannot be undone.
    commands:
      - run: oc get hostedcluster,nodepool -A
        purpose: See the versions and messages
    upstream: openshift/hypershift:support/supportedversion/version.go
    sample: 'y-stream downgrade from "4.14.3" to "4.13.9" is not supported'
    near_miss: 'y-stream upgrade from "4.10.3" to "4.11.9" is not for OpenShiftSDN'
